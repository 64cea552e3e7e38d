import type { Table } from "../../data/formats/columns.ts";
import { sortedByTime } from "../../data/order.ts";
import { setting } from "../../data/reading.ts";
import { readRoles, rowsByGroup, TIME_NAMES } from "../../data/roles.ts";
import type { Times } from "../../data/times.ts";
import { InputError } from "../../system/errors.ts";
import { longest } from "./sample.ts";
import type { PathKeys } from "./spec.ts";
import { describeNumbering, numberStates, stateName } from "./state-names.ts";

const ROLES = {
  texts: { path: ["path", "path_id", "trajectory", "sequence", "id"], state: ["state", "label"] },
  time: ["time", "t", ...TIME_NAMES],
  naming: (role: string) => `"columns: { ${role}: NAME }" (--column ${role}=NAME)`,
};
/** Paths are padded to the longest, so a small file of very uneven ones could otherwise fill the memory. */
const MOST_CELLS = 2 ** 25;
const CUT_THEM = 'set "window" (--window) to cut long recordings into paths';

function windows(rows: number[], size = rows.length): number[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size));
}

function declaredStates({ states }: PathKeys, file: string): string[] | undefined {
  if (typeof states === "number") return Array.from({ length: states }, (_, at) => String(at));
  const names = states?.map(stateName);
  const twice = names?.find((name, at) => names.indexOf(name) !== at);
  if (twice !== undefined) throw new InputError(`${file}: the task lists the state "${twice}" twice`);
  return names;
}

/**
 * A table with a row for each snapshot: its path, time and state. Paths may be interleaved, and each one's times
 * start at 0. A task needs two paths at `least`, to hold one out.
 */
export async function readPathTable(table: Table, keys: PathKeys, least: 1 | 2) {
  // One long recording needs no path column.
  const read = await readRoles(table, {
    ...ROLES,
    own: keys.columns,
    optional: keys.window || least === 1 ? ["path"] : [],
  });
  const { file, texts, place, decimal, timeAt = String } = read;
  const { values: times, dates } = read.time as Times;
  const { names, labels } = numberStates(texts.state, place, declaredStates(keys, file));
  const recordings = rowsByGroup(read, texts.path, "path").map((rows) =>
    keys.order ? sortedByTime(rows, times) : rows,
  );
  for (const rows of recordings) {
    const at = rows.findIndex((row, at) => times[row] <= times[rows[at - 1]]);
    if (at < 0) continue;
    const [row, before] = [rows[at], rows[at - 1]];
    throw new InputError(
      `${place(row)}  time ${timeAt(row)} is not after ${timeAt(before)} at ${place(before)}; times must increase along ${texts.path ? `path "${texts.path[row]}"` : "the recording"}${times[row] < times[before] ? `, so set ${setting("order", "sort")}` : ""}`,
    );
  }
  const paths = recordings
    .flatMap((rows) => windows(rows, keys.window))
    .map((rows) => ({ times: rows.map((row) => times[row] - times[rows[0]]), labels: rows.map((row) => labels[row]) }));
  if (paths.length < least) throw new InputError(`${file}: it holds one path, so none can be held out; ${CUT_THEM}`);
  if (names.length < 2)
    throw new InputError(`${file}: every snapshot has the state "${names[0]}"; a process needs two`);
  if (paths.length * longest(paths) > MOST_CELLS)
    throw new InputError(
      `${file}: ${paths.length} paths padded to ${longest(paths)} snapshots are over the limit of ${MOST_CELLS} in all; ${CUT_THEM}`,
    );
  // Only a task's results give the states by number.
  const numbering = least === 2 && describeNumbering(names);
  const notes = [
    ...read.notes,
    numbering && `the states are numbered ${numbering}`,
    dates && "the times are dates, so rates are per second",
  ];
  return { file, names, paths, decimal, notes: notes.filter((note) => typeof note === "string") };
}
