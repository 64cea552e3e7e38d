import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { InputError } from "../errors.ts";
import { type DataFile, shownFile } from "./files.ts";

interface Archive {
  zip: ZipFile;
  entries: Map<string, Entry>;
}

/** Kept open, since a dataset's cases are read one member at a time. */
const archives = new Map<string, Promise<Archive>>();

function open({ path, stamp }: DataFile): Promise<Archive> {
  const key = `${path} ${stamp}`;
  const archive = archives.get(key) ?? readDirectory(path);
  archives.set(key, archive);
  return archive;
}

async function readDirectory(path: string): Promise<Archive> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  const entries = new Map<string, Entry>();
  for await (const entry of zip.eachEntry()) if (!entry.fileName.endsWith("/")) entries.set(entry.fileName, entry);
  return { zip, entries };
}

export async function listMembers(file: DataFile): Promise<DataFile[]> {
  try {
    return [...(await open(file)).entries].map(([member, entry]) => ({
      ...file,
      member,
      name: member.replace(/\.gz$/i, ""),
      bytes: entry.uncompressedSize,
    }));
  } catch (error) {
    throw new InputError(`${shownFile(file)}: not a readable zip: ${(error as Error).message}`);
  }
}

/** yauzl holds a member to its declared size, but leaves the checksum to its caller. */
export async function readMember(file: DataFile): Promise<Buffer> {
  const { zip, entries } = await open(file);
  const entry = entries.get(file.member as string) as Entry;
  const bytes = Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray());
  if (crc32(bytes) !== entry.crc32) throw new Error("its checksum is wrong, so the zip is damaged");
  return bytes;
}
