import { existsSync, readFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { cacheFolder } from "../../system/paths.ts";
import { writeAtomic } from "../../system/write.ts";
import { digestOf } from "../digest.ts";

// Small values in the cache. Each file starts with a hash of its key and text, so a damaged one is only a miss.

export function readStored<Value>(shelf: string, key: string): Value | undefined {
  const path = cacheFolder(shelf, key);
  if (!existsSync(path)) return undefined;
  try {
    const [check, text] = readFileSync(path, "utf8").split("\n");
    return check === digestOf([key, text]) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

export function writeStored(shelf: string, key: string, value: unknown): void {
  const text = JSON.stringify(value);
  writeCached(shelf, key, `${digestOf([key, text])}\n${text}\n`);
}

/** As `readStored`, for a value with typed arrays in it. Its file starts with a checksum. */
export function readPacked<Value>(shelf: string, key: string): Value | undefined {
  try {
    const bytes = readFileSync(cacheFolder(shelf, key));
    return bytes.readUInt32LE() === crc32(bytes.subarray(4), crc32(key)) ? deserialize(bytes.subarray(4)) : undefined;
  } catch {
    return undefined;
  }
}

export function writePacked(shelf: string, key: string, value: unknown): void {
  const bytes = Buffer.concat([Buffer.alloc(4), serialize(value)]);
  bytes.writeUInt32LE(crc32(bytes.subarray(4), crc32(key)));
  writeCached(shelf, key, bytes);
}

/** Writes a file of the cache that is checked whenever it is read. */
export function writeCached(shelf: string, name: string, content: string | Uint8Array): void {
  // Inside the shelf's top folder, which may be a link to another disk.
  const [top] = shelf.split(/[/\\]/);
  writeAtomic(cacheFolder(shelf, name), content, { durable: false, drafts: cacheFolder(top, ".drafts") });
}
