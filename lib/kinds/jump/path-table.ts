import type { DataFile } from "../../data/find/data-file.ts";
import type { Columns } from "../../data/formats/columns.ts";
import { findColumn, needColumn, openTable } from "../../data/table.ts";
import { readTimes } from "../../data/times.ts";
import type { Path } from "../../metrics/jump/paths.ts";
import { InputError } from "../../system/errors.ts";
import type { DatasetOf } from "./spec.ts";
import { describeNumbering, numberStates, stateName } from "./state-names.ts";

type Layout = Pick<DatasetOf<"table">, "columns" | "states" | "dates" | "window">;

export interface PathTable {
  file: string;
  /** Of the states, by number. */
  names: string[];
  /** Each one's times start at 0. */
  paths: Path[];
  notes: string[];
}

const PATH_NAMES = ["path", "path_id", "trajectory", "sequence", "id"];

/** The rows of each path, in the order of the file. Paths may be interleaved. */
function rowsByPath(times: Float64Array, { texts: [written, , ids], place }: Columns): number[][] {
  const paths = new Map<string, number[]>();
  times.forEach((time, row) => {
    const id = ids?.[row];
    if (id === "") throw new InputError(`${place(row)}  the path is missing`);
    const rows = paths.get(id) ?? (paths.set(id, []).get(id) as number[]);
    const before = rows.at(-1);
    if (before !== undefined && time <= times[before]) {
      throw new InputError(
        `${place(row)}  time ${written[row]} is not after ${written[before]} at ${place(before)}; times must increase along ${ids ? `path "${id}"` : "the recording"}`,
      );
    }
    rows.push(row);
  });
  return [...paths.values()];
}

function windows(rows: number[], size = rows.length): number[][] {
  return Array.from({ length: Math.ceil(rows.length / size) }, (_, at) => rows.slice(at * size, (at + 1) * size));
}

function declaredStates({ states }: Layout, file: string): string[] | undefined {
  if (typeof states === "number") return Array.from({ length: states }, (_, at) => String(at));
  const names = states?.map(stateName);
  const twice = names?.find((name, at) => names.indexOf(name) !== at);
  if (twice !== undefined) throw new InputError(`${file}: the task lists the state "${twice}" twice`);
  return names;
}

/** A table with a row for each snapshot: its path, time and state. */
export async function readPathTable(source: DataFile, layout: Layout): Promise<PathTable> {
  const { columns, window } = layout;
  const table = await openTable(source);
  const column = (own: string | undefined, ...usual: string[]) => needColumn(table, ...(own ? [own] : usual));
  // One long recording needs no path column.
  const path = window && !columns.path ? findColumn(table, ...PATH_NAMES) : column(columns.path, ...PATH_NAMES);
  const texts = [column(columns.time, "time", "t", "timestamp", "date"), column(columns.state, "state", "label")];
  const read = await table.read({ texts: path === undefined ? texts : [...texts, path] });
  if (read.rows === 0) throw new InputError(`${table.file}: no rows under the header`);
  const { values: times, dates } = readTimes(read.texts[0], read.place, layout.dates);
  const { names, labels } = numberStates(read.texts[1], read.place, declaredStates(layout, table.file));
  const paths = rowsByPath(times, read)
    .flatMap((rows) => windows(rows, window))
    .map((rows) => ({ times: rows.map((row) => times[row] - times[rows[0]]), labels: rows.map((row) => labels[row]) }));
  const numbering = describeNumbering(names);
  const notes = [
    numbering && `the states are numbered ${numbering}`,
    dates && "the times are dates, so rates are per second",
  ];
  return { file: table.file, names, paths, notes: notes.filter((note) => typeof note === "string") };
}
