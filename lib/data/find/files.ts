import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { InputError } from "../../system/errors.ts";
import { shownPath } from "../../system/paths.ts";
import { MOST_BYTES, MOST_FILES, MOST_FOLDER_DEPTH } from "../limits.ts";
import { type DataFile, shownFile } from "./data-file.ts";

/** The last part of its name, without the extension. */
export function stemOf({ name }: Pick<DataFile, "name">): string {
  return basename(name).replace(/\.[a-z]+$/i, "");
}

/** Bad input, where the system refuses a path that the user gave. */
function reading<Value>(path: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw new InputError(`${shownPath(path)}: cannot be read: ${(error as Error).message}`);
  }
}

function statsOf(path: string): Stats | undefined {
  return reading(path, () => statSync(path, { throwIfNoEntry: false }));
}

const marksOf = ({ ino, size, mtimeMs, ctimeMs }: Stats) => `${ino},${size},${mtimeMs},${ctimeMs};`;

/** Some file systems count in whole seconds, and there a file that has just changed could change again unseen. */
export function stampOf(stats: Stats): string {
  const { mtimeMs, ctimeMs } = stats;
  const unsettled = mtimeMs % 1000 === 0 && ctimeMs % 1000 === 0 && Math.abs(Date.now() - ctimeMs) < 2000;
  return marksOf(stats) + (unsettled ? Math.random() : "");
}

export function fileAt(path: string, name = basename(path)): DataFile {
  const stats = statsOf(path);
  if (!stats?.isFile()) throw new InputError(`${shownPath(path)}: ${stats ? "not a file" : "no such file"}`);
  return { path, name: name.replace(/\.gz$/i, ""), bytes: stats.size, stamp: stampOf(stats) };
}

/** The files of a folder or zip, sorted by name and without hidden ones; or the one file at `path`. */
export async function listFiles(path: string): Promise<DataFile[]> {
  let files: DataFile[] = [];
  if (statsOf(path)?.isDirectory()) {
    addFolder(path, [], files);
  } else if (/\.zip$/i.test(path)) {
    files = await (await import("./zip.ts")).listMembers(fileAt(path));
  } else {
    return [fileAt(path)];
  }
  return files.filter(({ name }) => !/(^|\/)(\.|__MACOSX\/)/.test(name)).sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Follows links. A broken one is refused, since it would be a series that is missing without a word. */
function addFolder(top: string, parts: string[], files: DataFile[]): void {
  const folder = join(top, ...parts);
  if (parts.length > MOST_FOLDER_DEPTH)
    throw new InputError(
      `${shownPath(folder)}: deeper than the limit of ${MOST_FOLDER_DEPTH} folders; is a link a loop?`,
    );
  for (const name of reading(folder, () => readdirSync(folder))) {
    if (name.startsWith(".")) continue;
    const path = join(folder, name);
    const stats = statsOf(path);
    if (stats?.isDirectory()) addFolder(top, [...parts, name], files);
    else if (stats?.isFile() ?? true) files.push(fileAt(path, [...parts, name].join("/")));
    if (files.length > MOST_FILES) throw new InputError(`${shownPath(top)}: over the limit of ${MOST_FILES} files`);
  }
}

function gunzip(bytes: Buffer): Buffer {
  // A whole gzip ends with its unpacked size, modulo 4 GiB.
  if (bytes.length >= 4 && bytes.readUInt32LE(bytes.length - 4) > MOST_BYTES)
    throw new Error("it is cut short, or unpacks to over the limit of 2 GiB");
  return gunzipSync(bytes, { maxOutputLength: MOST_BYTES, chunkSize: 2 ** 18 });
}

/** The content, out of its zip and its gzip. */
export async function readBytes(file: DataFile): Promise<Buffer> {
  if (file.bytes > MOST_BYTES) throw new InputError(`${shownFile(file)}: over the limit of 2 GiB for one file`);
  try {
    const bytes = file.member ? await (await import("./zip.ts")).readMember(file) : readFileSync(file.path);
    // Otherwise these bytes would be cached under the stamp of others, which may yet be moved back.
    if (!file.stamp.startsWith(marksOf(statSync(file.path)))) throw new Error("it changed while the command ran");
    return /\.gz$/i.test(file.member ?? file.path) ? gunzip(bytes) : bytes;
  } catch (error) {
    throw new InputError(`${shownFile(file)}: cannot be read: ${(error as Error).message}`);
  }
}
