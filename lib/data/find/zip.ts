import { closeSync, openSync, readSync } from "node:fs";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { InputError } from "../../system/errors.ts";
import { MOST_FILES } from "../limits.ts";
import { type DataFile, shownFile } from "./data-file.ts";

const STORED = 0;
const DEFLATED = 8;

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
  try {
    if (zip.entryCount > MOST_FILES) throw new Error(`it is over the limit of ${MOST_FILES} files`);
    for await (const entry of zip.eachEntry()) {
      if (entry.fileName.endsWith("/")) continue;
      if (entries.has(entry.fileName)) throw new Error(`it holds ${entry.fileName} twice`);
      entries.set(entry.fileName, entry);
    }
  } catch (error) {
    zip.close();
    throw error;
  }
  return { zip, entries };
}

/** Throws unless the file is a whole zip, and leaves it closed. */
export async function checkZip(path: string): Promise<void> {
  (await readDirectory(path)).zip.close();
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

/** Read and inflated in one piece each, where a stream would wait for another thread every 16 KiB. */
export async function readMember(file: DataFile): Promise<Buffer> {
  const { zip, entries } = await open(file);
  const entry = entries.get(file.member as string) as Entry;
  const { compressionMethod, compressedSize, uncompressedSize } = entry;
  if (entry.isEncrypted() || ![STORED, DEFLATED].includes(compressionMethod))
    throw new Error("it is encrypted, or packed by a method other than Deflate; unpack the zip where it lies");
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
  let bytes = Buffer.alloc(compressedSize);
  const descriptor = openSync(file.path, "r");
  try {
    readSync(descriptor, bytes, 0, compressedSize, fileDataStart);
  } finally {
    closeSync(descriptor);
  }
  const room = Math.max(64, uncompressedSize + 1);
  if (compressionMethod === DEFLATED) bytes = inflateRawSync(bytes, { chunkSize: room, maxOutputLength: room });
  if (crc32(bytes) !== entry.crc32) throw new Error("its checksum is wrong, so the zip is damaged");
  return bytes;
}
