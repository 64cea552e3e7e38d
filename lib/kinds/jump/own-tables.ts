import type { DataFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import { needTables } from "../../data/find/tables.ts";
import { openTable } from "../../data/table.ts";
import type { Path } from "../../metrics/jump/paths.ts";
import { checkedDistribution, checkedRates } from "../../metrics/jump/rates.ts";
import type { Case, Loaded } from "../kind.ts";
import { withoutSource } from "../own-data.ts";
import { readPathTable } from "./path-table.ts";
import { toArrays } from "./sample.ts";
import type { DatasetOf } from "./spec.ts";

export type TableRecipe = ReturnType<typeof withoutSource<DatasetOf<"table">>>;

/** A user's own files of path, time and state: a file a process. */
export async function listTables(dataset: DatasetOf<"table">, finder: Finder): Promise<Case<TableRecipe>[]> {
  return (await needTables(dataset, finder)).map((file) => ({
    id: file.name.replace(/\.[a-z]+$/i, ""),
    family: dataset.family ?? stemOf(file),
    files: [file],
    recipe: withoutSource(dataset),
  }));
}

/** The held-out paths are evenly spread, so that a file sorted by first state gives both parts the same mix. */
function split(paths: Path[], share: number): { shown: Path[]; heldOut: Path[] } {
  const count = Math.min(paths.length - 1, Math.max(1, Math.round(share * paths.length)));
  const isHeld = (at: number) => ((at + 1) * count) % paths.length < count;
  return { shown: paths.filter((_, at) => !isHeld(at)), heldOut: paths.filter((_, at) => isHeld(at)) };
}

export async function loadTable(source: DataFile, recipe: TableRecipe): Promise<Loaded> {
  const { file, names, paths, notes } = await readPathTable(await openTable(source, recipe), recipe, 2);
  const truth = {
    rates: recipe.rates && checkedRates(recipe.rates, `${file}: the task's "rates"`, names.length),
    initial: recipe.initial && checkedDistribution(recipe.initial, `${file}: the task's "initial"`, names.length),
  };
  return { data: toArrays({ states: names.length, ...split(paths, recipe.holdout), truth }), notes };
}
