import type { DataFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import type { Path } from "../../metrics/jump/paths.ts";
import { checkedDistribution, checkedRates } from "../../metrics/jump/rates.ts";
import { InputError } from "../../system/errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { needTables } from "../own-data.ts";
import { readPathTable } from "./path-table.ts";
import { longest, toArrays } from "./sample.ts";
import type { DatasetOf } from "./spec.ts";

export type TableRecipe = Omit<DatasetOf<"table">, "path" | "url" | "page" | "sha256" | "family">;

/** Paths are padded to the longest, so a small file of very uneven ones could otherwise fill the memory. */
const MOST_CELLS = 2 ** 25;
const CUT_THEM = 'set "window" on the dataset to cut long recordings into paths';

/** A user's own files of path, time and state: a file a process. */
export async function listTables(dataset: DatasetOf<"table">, finder: Finder): Promise<Case<TableRecipe>[]> {
  const { format, columns, states, dates, window, holdout, rates, initial } = dataset;
  return (await needTables(dataset, finder)).map((file) => ({
    id: file.name.replace(/\.[a-z]+$/i, ""),
    family: dataset.family ?? stemOf(file),
    files: [file],
    recipe: { format, columns, states, dates, window, holdout, rates, initial },
  }));
}

/** The held-out paths are evenly spread, so that a file sorted by first state gives both parts the same mix. */
function split(paths: Path[], share: number): { shown: Path[]; heldOut: Path[] } {
  const count = Math.min(paths.length - 1, Math.max(1, Math.round(share * paths.length)));
  const isHeld = (at: number) => ((at + 1) * count) % paths.length < count;
  return { shown: paths.filter((_, at) => !isHeld(at)), heldOut: paths.filter((_, at) => isHeld(at)) };
}

export async function loadTable(source: DataFile, recipe: TableRecipe): Promise<Loaded> {
  const { file, names, paths, notes } = await readPathTable(source, recipe);
  if (paths.length < 2) throw new InputError(`${file}: it holds one path, so none can be held out; ${CUT_THEM}`);
  if (names.length < 2)
    throw new InputError(`${file}: every snapshot has the state "${names[0]}"; a process needs two`);
  if (paths.length * longest(paths) > MOST_CELLS) {
    throw new InputError(
      `${file}: ${paths.length} paths padded to ${longest(paths)} snapshots are over the limit of ${MOST_CELLS} in all; ${CUT_THEM}`,
    );
  }
  const truth = {
    rates: recipe.rates && checkedRates(recipe.rates, `${file}: the task's "rates"`, names.length),
    initial: recipe.initial && checkedDistribution(recipe.initial, `${file}: the task's "initial"`, names.length),
  };
  return { data: toArrays({ states: names.length, ...split(paths, recipe.holdout), truth }), notes };
}
