// What the kinds do alike with a user's own tables.
import type { DataFile } from "../data/find/data-file.ts";
import type { Finder } from "../data/find/finder.ts";
import type { Source } from "../data/find/source.ts";
import { isTable } from "../data/table.ts";
import { InputError } from "../system/errors.ts";

/** The tables of a folder or zip, or its only file, which may then have any extension. */
export async function needTables(source: Source, finder: Finder): Promise<DataFile[]> {
  const found = await finder.need(source);
  const tables = found.length === 1 ? found : found.filter(isTable);
  if (tables.length === 0) throw new InputError(`${source.path}: no CSV, TSV, Parquet or Arrow file in it`);
  return tables;
}

/** The length of a training part that is given as a number of steps, or as a share below 1. */
export function trainingSteps(train: number, steps: number): number {
  // The allowance keeps 0.29 of 100 steps at 29.
  return train < 1 ? Math.floor(train * steps + 1e-9) : train;
}
