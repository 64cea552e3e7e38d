import { existsSync, readFileSync } from "node:fs";
import { cacheFolder } from "../paths.ts";
import { writeAtomic } from "../write.ts";
import { digestOf } from "./digest.ts";

// Small values in the cache. Each file starts with a hash of its key and text, so a damaged one is only a miss.

export function readStored<Value>(shelf: string, key: string): Value | undefined {
  const path = cacheFolder(shelf, key);
  if (!existsSync(path)) return undefined;
  const [check, text] = readFileSync(path, "utf8").split("\n");
  return check === digestOf([key, text]) ? JSON.parse(text) : undefined;
}

export function writeStored(shelf: string, key: string, value: unknown): void {
  const text = JSON.stringify(value);
  writeAtomic(cacheFolder(shelf, key), `${digestOf([key, text])}\n${text}\n`, { durable: false });
}
