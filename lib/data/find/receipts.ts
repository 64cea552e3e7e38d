// A download is the one thing in the cache that cannot be made again, so its hash is kept to tell when it is damaged.
import { createHash } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { relative } from "node:path";
import { cacheFolder } from "../../system/paths.ts";
import { readStored, writeStored } from "../cache/store.ts";
import { digestOf } from "../digest.ts";
import { fileAt } from "./files.ts";

const keyOf = (path: string) => digestOf(relative(cacheFolder(), path));

export function keepReceipt(path: string, sha256: string): void {
  writeStored("receipts", keyOf(path), { sha256, stamp: fileAt(path).stamp });
}

/** Whether the file is as it was downloaded. It is read only if it may have changed. */
export async function isIntact(path: string): Promise<boolean> {
  const receipt = readStored<{ sha256: string; stamp: string }>("receipts", keyOf(path));
  if (!receipt || !existsSync(path)) return false;
  if (fileAt(path).stamp === receipt.stamp) return true;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  if (hash.digest("hex") !== receipt.sha256) return false;
  keepReceipt(path, receipt.sha256);
  return true;
}
