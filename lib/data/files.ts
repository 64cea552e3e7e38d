import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { gunzipSync } from "node:zlib";
import { InputError } from "../errors.ts";
import { shownPath } from "../paths.ts";

/** The most that one data file may hold, packed or unpacked. */
export const MOST_BYTES = 2 ** 31 - 1;

/** One file of a dataset, as plain data that can go to a worker. */
export interface DataFile {
  /** The file on disk, or the zip that holds it. */
  path: string;
  member?: string;
  /** Its path inside the dataset's folder or zip, with forward slashes and without `.gz`. */
  name: string;
  bytes: number;
  /** Changes whenever the content may have. */
  stamp: string;
}

/** The file as messages name it. */
export function shownFile({ path, member }: DataFile): string {
  return member ? `${shownPath(path)}/${member}` : shownPath(path);
}

/** The last part of its name, without the extension. */
export function stemOf({ name }: Pick<DataFile, "name">): string {
  return basename(name).replace(/\.[a-z]+$/i, "");
}

export function fileAt(path: string, name = basename(path)): DataFile {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new InputError(`${shownPath(path)}: ${stats ? "not a file" : "no such file"}`);
  const stamp = [stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
  return { path, name: name.replace(/\.gz$/i, ""), bytes: stats.size, stamp };
}

/** The files of a folder or zip, sorted by name and without hidden ones; or the one file at `path`. */
export async function listFiles(path: string): Promise<DataFile[]> {
  let files: DataFile[];
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    files = readdirSync(path, { recursive: true, encoding: "utf8" })
      .filter((name) => statSync(join(path, name), { throwIfNoEntry: false })?.isFile())
      .map((name) => fileAt(join(path, name), name.replaceAll(sep, "/")));
  } else if (/\.zip$/i.test(path)) {
    files = await (await import("./zip.ts")).listMembers(fileAt(path));
  } else {
    return [fileAt(path)];
  }
  return files.filter(({ name }) => !/(^|\/)(\.|__MACOSX\/)/.test(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** The content, out of its zip and its gzip. */
export async function readBytes(file: DataFile): Promise<Buffer> {
  if (file.bytes > MOST_BYTES) throw new InputError(`${shownFile(file)}: over the limit of 2 GiB for one file`);
  try {
    const bytes = file.member ? await (await import("./zip.ts")).readMember(file) : readFileSync(file.path);
    return /\.gz$/i.test(file.member ?? file.path) ? gunzipSync(bytes, { maxOutputLength: MOST_BYTES }) : bytes;
  } catch (error) {
    throw new InputError(`${shownFile(file)}: cannot be read: ${(error as Error).message}`);
  }
}
