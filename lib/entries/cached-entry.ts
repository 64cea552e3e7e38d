import { lstatSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { readStored, writeStored } from "../data/cache/store.ts";
import { digestOf } from "../data/digest.ts";
import { stampOf } from "../data/find/files.ts";
import { buildId } from "../system/paths.ts";
import type { Entry } from "./entry.ts";
import { type EntryPlace, entryPath } from "./places.ts";
import { readEntry } from "./read-entry.ts";

/** Changes whenever anything at or below the path may have. What is being replaced just now has no lasting stamp. */
function stampsOf(path: string): unknown {
  try {
    const stats = lstatSync(path);
    return [stampOf(stats), stats.isDirectory() && readdirSync(path).map((name) => stampsOf(join(path, name)))];
  } catch {
    return Math.random();
  }
}

/** As `readEntry`. Parsing and checking an entry takes longer than a cached run, so it is done once for its files. */
export function cachedEntry(place: EntryPlace): Entry {
  const key = digestOf([buildId(), place, stampsOf(entryPath(place))]);
  const stored = readStored<Entry>("entries", key);
  const entry = stored ?? readEntry(place);
  if (!stored) writeStored("entries", key, entry);
  return entry;
}
