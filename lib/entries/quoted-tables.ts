// The tables that a task quotes, read once and then kept in the cache, since every `run` needs them.

import { readStored, writeStored } from "../data/cache/store.ts";
import { digestOf } from "../data/digest.ts";
import type { DataFile } from "../data/find/files.ts";
import type { Case } from "../kinds/kind.ts";
import type { Scores } from "../metrics/metric.ts";
import { buildId } from "../system/paths.ts";
import type { OutsideOptions } from "../task/baselines.ts";
import type { Task } from "../task/task.ts";
import { keysOf } from "./import/keys.ts";
import { mergeQuoted, type Quoted, quotedRow } from "./import/quoted.ts";

export interface QuotedTable {
  file: DataFile;
  options: OutsideOptions;
}

/** A row is stored as the position of its case, and its figures. */
type Stored = Omit<Quoted, "rows"> & { rows: [at: number, metrics: Scores][] };

/** Each method in the tables, with all that they say of it. `cases` is undefined where they cannot be listed. */
export async function readQuotedTables(
  task: Task,
  cases: Case[] | undefined,
  tables: QuotedTable[],
): Promise<Quoted[]> {
  if (tables.length === 0) return [];
  const names = (cases ?? []).map(({ id, family }): [string, string] => [id, family]);
  const key = digestOf([buildId(), task.fingerprint, names, tables]);
  const stored = readStored<Stored[]>("quoted", key);
  if (stored)
    return stored.map((each) => ({
      ...each,
      rows: each.rows.map(([at, metrics]) => quotedRow(...names[at], metrics)),
    }));
  const { readTable } = await import("./import/read-table.ts");
  const keys = keysOf(cases);
  const merged = new Map<string, Quoted>();
  for (const { file, options } of tables) {
    for (const method of (await readTable(file, task, keys, options)).methods) {
      const earlier = merged.get(method.name);
      merged.set(method.name, earlier ? mergeQuoted(earlier, method) : method);
    }
  }
  const methods = [...merged.values()];
  const positions = new Map(names.map(([id], at) => [id, at]));
  writeStored(
    "quoted",
    key,
    methods.map((each) => ({ ...each, rows: each.rows.map((row) => [positions.get(row.case), row.metrics]) })),
  );
  return methods;
}
