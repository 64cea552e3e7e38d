// The data of a declared kind: tables, whose columns go to the task's code by name.
import { basename, dirname } from "node:path";
import * as z from "zod";
import { type Arrays, ndarray } from "../../data/arrays.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import { sourceShape } from "../../data/find/source.ts";
import { needTables } from "../../data/find/tables.ts";
import type { Table } from "../../data/formats/columns.ts";
import { inOrder, timeOrder } from "../../data/order.ts";
import { orderKey, readingShape, skipKey, timeKey } from "../../data/reading.ts";
import { readRoles, TIME_NAMES } from "../../data/roles.ts";
import { InputError } from "../../system/errors.ts";
import { groupBy } from "../../system/group.ts";
import type { Case } from "../kind.ts";
import { withoutSource } from "../own-data.ts";
import type { Value } from "./code.ts";

const names = (what: string) => z.array(z.coerce.string()).min(1).optional().describe(what);

/** How a table becomes columns, in a task and in `apply` alike. */
export const columnsShape = {
  values: names("Columns of numbers; by default all but the time and the texts"),
  texts: names("Columns of text, such as the names of classes"),
  time: timeKey,
  order: orderKey,
  each: z.enum(["file", "column"]).default("file").describe("What a case is: a file, or each of its values"),
  ...readingShape,
};

export const datasetSchema = z
  .strictObject({
    format: z.literal("table"),
    ...sourceShape,
    skip: skipKey,
    family: z.string().min(1).optional().describe("By default the file's folder"),
    ...columnsShape,
  })
  .refine(({ each, values }) => each === "file" || values, '"each: column" needs "values"');

export type Dataset = z.infer<typeof datasetSchema>;
export type Recipe = z.infer<z.ZodObject<typeof columnsShape>>;

const [NUMBERS, TEXTS] = ["numbers:", "texts:"];

/** The cases of one file. */
export const recipesOf = (keys: Recipe): Recipe[] =>
  keys.each === "column" && keys.values ? keys.values.map((name) => ({ ...keys, values: [name] })) : [keys];

export async function listCases(dataset: Dataset, finder: Finder): Promise<Case<Recipe>[]> {
  const files = await needTables(dataset, finder);
  const namesakes = groupBy(files, stemOf);
  return files.flatMap((file) => {
    const folder = file.name.includes("/") ? dirname(file.name) : stemOf({ name: dataset.path });
    const id = namesakes.get(stemOf(file))?.length === 1 ? stemOf(file) : `${folder}/${stemOf(file)}`;
    return recipesOf(withoutSource(dataset)).map((recipe) => ({
      id: recipe.each === "column" ? `${id}-${recipe.values}` : id,
      family: dataset.family ?? basename(folder),
      files: [file],
      recipe,
    }));
  });
}

/** In time order. A column goes by the task's spelling of its name, so that the code finds it however a file spells it. */
export async function readColumns(table: Table, { values, texts = [], time, order }: Recipe) {
  const roles = texts.map((name) => [TEXTS + name, name]);
  const read = await readRoles(table, {
    time: TIME_NAMES,
    optional: ["time"],
    texts: Object.fromEntries(roles.map(([role, name]) => [role, [name]])),
    own: { ...Object.fromEntries(roles), time },
    naming: () => '"time" (--time)',
    values: { only: values },
    times: time ? undefined : order === "rows" ? "unread" : "order",
  });
  if (read.emptyRows && !read.time && read.values.length + texts.length === 1)
    throw new InputError(
      `${table.file}: an empty line may or may not be a row without a value; remove it, or write NaN`,
    );
  const { rows, notes } = read.time
    ? timeOrder(read.time, read.place, { order, repeats: true })
    : { notes: [], rows: undefined };
  const data: Arrays = {};
  if (time && read.time) data[NUMBERS + [time].flat()[0]] = ndarray(inOrder(read.time.values, rows));
  for (const [at, { name, cells }] of read.values.entries())
    data[NUMBERS + (values?.[at] ?? name)] = ndarray(inOrder(cells, rows));
  for (const [role, cells] of Object.entries<string[]>(read.texts))
    data[role] = ndarray(
      new TextEncoder().encode(JSON.stringify(rows ? Array.from(rows, (row) => cells[row]) : cells)),
    );
  return { data, notes, decimal: read.decimal };
}

/** The first argument of `split`. */
export function columnsOf(data: Arrays): Value {
  const columns = Object.entries(data).flatMap(([key, array]): [string, Value][] => {
    if (key.startsWith(NUMBERS)) return [[key.slice(NUMBERS.length), array]];
    if (!key.startsWith(TEXTS)) return [];
    return [[key.slice(TEXTS.length), { $texts: JSON.parse(new TextDecoder().decode(array.data)) }]];
  });
  return Object.fromEntries(columns);
}
