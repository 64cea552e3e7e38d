import { basename, dirname } from "node:path";
import type { DataFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import type { Table } from "../../data/formats/columns.ts";
import { dataColumns, findColumn, isTable, needColumn, openTable, plainName } from "../../data/table.ts";
import { abridge, InputError } from "../../system/errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { labelsOf, readWindows, type Window } from "./label-windows.ts";
import { seriesFrom } from "./series.ts";
import type { DatasetOf } from "./spec.ts";

export interface TableRecipe
  extends Pick<DatasetOf<"table">, "format" | "label" | "time" | "dates" | "values" | "ignore" | "train" | "missing"> {
  windows?: Window[];
}

const TIMES = ["timestamp", "datetime", "time", "date"];

/** A user's own files with named columns: a file a series. */
export async function listTables(dataset: DatasetOf<"table">, finder: Finder): Promise<Case<TableRecipe>[]> {
  const files = await finder.need(dataset);
  const found = finder.found.get(dataset.path);
  // A file that is named by itself may have any extension.
  const tables = files.filter((file) => isTable(file) || (file.path === found && !file.member));
  if (tables.length === 0) throw new InputError(`${dataset.path}: no CSV, TSV, Parquet or Arrow file in it`);
  const windowsOf = dataset.windows && (await readWindows(await finder.needFile(dataset.windows)));
  const { format, label, time, dates, values, ignore, train, missing } = dataset;
  const top = stemOf({ name: (found as string).replace(/\.gz$/i, "") });
  const uses = new Map<string, number>();
  for (const file of tables) uses.set(stemOf(file), (uses.get(stemOf(file)) ?? 0) + 1);
  return tables.map((file) => {
    const folder = file.name.includes("/") ? dirname(file.name) : top;
    // A zip often holds one folder of its own name, which its unpacked copy lacks.
    const place = folder.startsWith(`${top}/`) ? folder.slice(top.length + 1) : folder;
    return {
      id: uses.get(stemOf(file)) === 1 ? stemOf(file) : `${place}/${stemOf(file)}`,
      family: dataset.family ?? basename(folder),
      files: [file],
      recipe: { format, label, windows: windowsOf?.(file), time, dates, values, ignore, train, missing },
    };
  });
}

export async function loadTable(file: DataFile, recipe: TableRecipe): Promise<Loaded> {
  const table = await openTable(file);
  const label = recipe.label === undefined ? [] : [needColumn(table, recipe.label)];
  const time = recipe.time ? needColumn(table, recipe.time) : recipe.windows && findColumn(table, ...TIMES);
  const channels = chooseChannels(table, recipe, [...label, time]);
  if (channels.includes(label[0]))
    throw new InputError(`${table.file}: "${recipe.label}" holds the labels, so a program may not get it as a value`);
  const read = await table.read({
    numbers: [...channels, ...label],
    texts: recipe.windows && time !== undefined ? [time] : [],
  });
  const columns = recipe.windows
    ? [...read.numbers, labelsOf(recipe.windows, { ...read, file: table.file, times: read.texts[0] }, recipe.dates)]
    : read.numbers;
  const names = [...channels.map((at) => table.names[at]), recipe.label ?? "label"];
  const telling =
    recipe.values || channels.length < 2
      ? -1
      : channels.findIndex((_, at) => mirrors(columns[at], columns[channels.length]));
  if (telling >= 0) {
    throw new InputError(
      `${table.file}: "${names[telling]}" gives the labels away; list it under "ignore", or under "values" if programs really may see it`,
    );
  }
  return seriesFrom({ ...read, file: table.file, names, columns }, recipe.train, recipe.missing);
}

/** No reader can tell a sensor from a second annotation, so among several columns the task has to choose. */
function chooseChannels(table: Table, { values, ignore }: TableRecipe, taken: (number | undefined)[]): number[] {
  if (values) return values.map((name) => needColumn(table, name));
  const out = new Set([...taken, ...(ignore ?? []).map((name) => needColumn(table, name))]);
  const rest = dataColumns(table).filter((at) => !out.has(at) && !TIMES.includes(plainName(table.names[at])));
  if (ignore || rest.length < 2) return rest;
  throw new InputError(
    `${table.file}: say which of ${abridge(rest.map((at) => table.names[at]))} programs may see, since one could give the labels away: list those under "values", or the others under "ignore" ("ignore: []" shows all)`,
  );
}

/** Whether the labels are exactly the rows where a column leaves one constant value, as an anomaly's id or type does. */
function mirrors(column: Float64Array, labels: Float64Array): boolean {
  const normal = column[labels.indexOf(0)];
  return (
    normal !== undefined &&
    labels.includes(1) &&
    column.every((value, row) => Object.is(value, normal) === (labels[row] === 0))
  );
}
