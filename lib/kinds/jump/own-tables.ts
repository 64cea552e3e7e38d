import { type DataFile, stemOf } from "../../data/files.ts";
import type { Finder } from "../../data/finder.ts";
import { type Columns, findColumn, isTable, needColumn, openTable } from "../../data/table.ts";
import { InputError } from "../../errors.ts";
import type { Path } from "../../metrics/jump/paths.ts";
import { checkedDistribution, checkedRates } from "../../metrics/jump/rates.ts";
import type { Case, Loaded } from "../kind.ts";
import { longest, toArrays } from "./sample.ts";
import type { DatasetOf } from "./spec.ts";
import { describeNumbering, numberStates, stateName } from "./state-names.ts";

export type TableRecipe = Omit<DatasetOf<"table">, "path" | "url" | "page" | "sha256" | "family">;

const PATH_NAMES = ["path", "path_id", "trajectory", "sequence", "id"];
/** Paths are padded to the longest, so a small file of very uneven ones could otherwise fill the memory. */
const MOST_CELLS = 2 ** 25;

/** A user's own files of path, time and state: a file a process. */
export async function listTables(dataset: DatasetOf<"table">, finder: Finder): Promise<Case<TableRecipe>[]> {
  const found = await finder.need(dataset);
  const files = found.filter((file) => found.length === 1 || isTable(file));
  const { format, columns, states, window, holdout, rates, initial } = dataset;
  return files.map((file) => {
    const id = file.name.replace(/\.[a-z]+$/i, "");
    const recipe = { format, columns, states, window, holdout, rates, initial };
    return { id, family: dataset.family ?? stemOf(file), files: [file], recipe };
  });
}

/** The rows of each path, in the order of the file. Paths may be interleaved. */
function rowsByPath({ numbers: [times], texts: [, ids], place }: Columns): number[][] {
  const paths = new Map<string, number[]>();
  times.forEach((time, row) => {
    if (!Number.isFinite(time))
      throw new InputError(`${place(row)}  the time is ${Number.isNaN(time) ? "missing" : "infinite"}`);
    const id = ids?.[row];
    if (id === "") throw new InputError(`${place(row)}  the path is missing`);
    const rows = paths.get(id) ?? (paths.set(id, []).get(id) as number[]);
    const before = rows[rows.length - 1];
    if (time <= times[before]) {
      throw new InputError(
        `${place(row)}  time ${time} is not after ${times[before]} at ${place(before)}; times must increase along ${ids ? `path "${id}"` : "the recording"}`,
      );
    }
    rows.push(row);
  });
  return [...paths.values()];
}

function windows(rows: number[], size = rows.length): number[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size));
}

function declaredStates({ states }: TableRecipe, file: string): string[] | undefined {
  const names =
    typeof states === "number" ? Array.from({ length: states }, (_, at) => `${at}`) : states?.map(stateName);
  const twice = names?.find((name, at) => names.indexOf(name) !== at);
  if (twice !== undefined) throw new InputError(`${file}: the task lists the state "${twice}" twice`);
  return names;
}

export async function loadTable(source: DataFile, recipe: TableRecipe): Promise<Loaded> {
  const { columns, window, holdout, rates, initial } = recipe;
  const table = await openTable(source);
  const { file } = table;
  const column = (own: string | undefined, ...usual: string[]) => needColumn(table, ...(own ? [own] : usual));
  // One long recording needs no path column.
  const path = window && !columns.path ? findColumn(table, ...PATH_NAMES) : column(columns.path, ...PATH_NAMES);
  const read = await table.read({
    numbers: [column(columns.time, "time", "t")],
    texts: [column(columns.state, "state", "label"), ...(path === undefined ? [] : [path])],
  });
  const { names, labels } = numberStates(read.texts[0], read.place, declaredStates(recipe, file));
  const [times] = read.numbers;
  const paths = rowsByPath(read)
    .flatMap((rows) => windows(rows, window))
    .map(
      (rows): Path => ({
        times: rows.map((row) => times[row] - times[rows[0]]),
        labels: rows.map((row) => labels[row]),
      }),
    );
  const cut = 'set "window" on the dataset to cut long recordings into paths';
  if (paths.length < 2)
    throw new InputError(`${file}: it holds ${paths.length} of the 2 paths needed to hold one out; ${cut}`);
  if (names.length < 2)
    throw new InputError(`${file}: every snapshot has the state "${names[0]}"; a process needs two`);
  if (paths.length * longest(paths) > MOST_CELLS)
    throw new InputError(
      `${file}: ${paths.length} paths padded to ${longest(paths)} snapshots are over the limit of 2^25; ${cut}`,
    );
  // Evenly spread, so that a file sorted by first state, or a slow drift, gives both parts the same mix.
  const count = Math.min(paths.length - 1, Math.max(1, Math.round(holdout * paths.length)));
  const isHeld = (at: number) => ((at + 1) * count) % paths.length < count;
  const truth = {
    rates: rates && checkedRates(rates, `${file}: the task's rates`, names.length),
    initial: initial && checkedDistribution(initial, `${file}: the task's initial`, names.length),
  };
  const numbering = describeNumbering(names);
  const [shown, heldOut] = [false, true].map((held) => paths.filter((_, at) => isHeld(at) === held));
  return {
    data: toArrays({ states: names.length, shown, heldOut, truth }),
    notes: numbering ? [`the states are numbered ${numbering}`] : [],
  };
}
