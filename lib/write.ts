import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "./errors.ts";
import { shownPath } from "./paths.ts";

/** Writes a whole file or nothing. A cache file checks itself when read, so it need not wait for the disk. */
export function writeAtomic(path: string, content: string | Uint8Array, { durable = true } = {}): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    const data =
      typeof content === "string" ? content : Buffer.from(content.buffer, content.byteOffset, content.length);
    writeFileAtomic.sync(path, data, { fsync: durable });
  } catch (error) {
    throw new InputError(`cannot write ${shownPath(path)}: ${(error as Error).message}`);
  }
}
