import { existsSync, readFileSync } from "node:fs";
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

/** Writes a file of the cache that is checked whenever it is read. */
export function writeCached(shelf: string, name: string, content: string | Uint8Array): void {
  // Inside the shelf's top folder, which may be a link to another disk.
  const [top] = shelf.split(/[/\\]/);
  writeAtomic(cacheFolder(shelf, name), content, { durable: false, drafts: cacheFolder(top, ".drafts") });
}
