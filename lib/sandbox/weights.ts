// A program's weights are its included files that are not source. They stay where they lie, and are known by their hash.
import { createHash } from "node:crypto";
import { closeSync, openSync, readSync } from "node:fs";
import { sum } from "simple-statistics";
import { readStored, writeStored } from "../data/cache/store.ts";
import { digestOf } from "../data/digest.ts";
import { fileAt } from "../data/find/files.ts";
import { InputError } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";

export const MOST_WEIGHT_BYTES = 64 * 2 ** 30;
/** A smaller file is hashed sooner than it is looked up. */
const REMEMBERED_BYTES = 2 ** 18;

export interface Weight {
  bytes: number;
  sha256: string;
  /** Where it lies on this machine. A stored entry's has only its `address`, until it is fetched. */
  path?: string;
  address?: string;
}

/** By their paths from the program's folder. */
export type Weights = Record<string, Weight>;

export const sizeOfWeights = (weights: Weights): number => sum(Object.values(weights).map(({ bytes }) => bytes));

/** A file's size and hash. With `remember`, a large one is read again only once it has changed. */
export function weightAt(path: string, remember = true): Weight {
  const { bytes, stamp } = fileAt(path);
  const key = remember && bytes >= REMEMBERED_BYTES && digestOf([path, stamp]);
  const known = key && readStored<string>("hashes", key);
  const sha256 = known || hashOf(path, bytes);
  if (key && !known) writeStored("hashes", key, sha256);
  return { bytes, sha256, path };
}

function hashOf(path: string, bytes: number): string {
  const hash = createHash("sha256");
  const chunk = Buffer.allocUnsafe(Math.min(bytes + 1, 2 ** 20));
  const file = openSync(path, "r");
  try {
    for (let count = readSync(file, chunk); count > 0; count = readSync(file, chunk))
      hash.update(chunk.subarray(0, count));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}

/** A weight's file, checked against its hash. `stamp` changes if the file does. */
export interface Mounted {
  path: string;
  stamp: string;
}

export function mountedAs(name: string, { path, sha256 }: Weight): Mounted {
  if (!path) throw new Error(`${name} has not been fetched`);
  const { stamp } = fileAt(path);
  if (weightAt(path).sha256 !== sha256)
    throw new InputError(`${shownPath(path)} has changed since it was included as ${name}`);
  return { path, stamp };
}

/** A result from other weights must not be stored under the hash of these. */
export function checkUnchanged(mounted: Mounted[]): void {
  for (const { path, stamp } of mounted)
    if (fileAt(path).stamp !== stamp) throw new InputError(`${shownPath(path)} changed during the run`);
}
