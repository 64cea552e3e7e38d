import { basename, dirname } from "node:path";
import { type DataFile, stemOf } from "../../data/files.ts";
import type { Finder } from "../../data/finder.ts";
import { dataColumns, isTable, needColumn, openTable } from "../../data/table.ts";
import { InputError } from "../../errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { seriesFrom } from "./series.ts";
import type { DatasetOf } from "./spec.ts";

export type TableRecipe = Pick<DatasetOf<"table">, "format" | "label" | "values" | "train" | "missing">;

const TIME = /^(time|date|date[\s_-]?time|time[\s_-]?stamp)$/i;

/** A user's own files with named columns: a file a series. */
export async function listTables(dataset: DatasetOf<"table">, finder: Finder): Promise<Case<TableRecipe>[]> {
  const found = await finder.need(dataset);
  const files = found.length === 1 ? found : found.filter(isTable);
  if (files.length === 0) throw new InputError(`${dataset.path}: no CSV, TSV, Parquet or Arrow file in it`);
  const { format, label, values, train, missing } = dataset;
  const uses = new Map<string, number>();
  for (const file of files) uses.set(stemOf(file), (uses.get(stemOf(file)) ?? 0) + 1);
  return files.map((file) => {
    const folder = file.name.includes("/")
      ? basename(dirname(file.name))
      : stemOf({ name: dataset.path.replace(/\.gz$/i, "") });
    const id = uses.get(stemOf(file)) === 1 ? stemOf(file) : `${folder}/${stemOf(file)}`;
    return { id, family: dataset.family ?? folder, files: [file], recipe: { format, label, values, train, missing } };
  });
}

export async function loadTable(file: DataFile, recipe: TableRecipe): Promise<Loaded> {
  const table = await openTable(file);
  const label = needColumn(table, recipe.label);
  const channels =
    recipe.values?.map((name) => needColumn(table, name)) ??
    dataColumns(table).filter((at) => at !== label && !TIME.test(table.names[at]));
  if (channels.includes(label))
    throw new InputError(`${table.file}: "${recipe.label}" holds the labels, so a program may not get it as a value`);
  const wanted = [...channels, label];
  const { numbers, place } = await table.read({ numbers: wanted });
  return seriesFrom(
    { file: table.file, names: wanted.map((at) => table.names[at]), columns: numbers, place },
    recipe.train,
    recipe.missing,
  );
}
