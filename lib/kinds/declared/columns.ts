// The data of a declared kind: tables, whose columns go to the task's code by name.
import { basename, dirname } from "node:path";
import * as z from "zod";
import { type Arrays, ndarray } from "../../data/arrays.ts";
import { NotANumber } from "../../data/cells.ts";
import type { DataFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import { sourceShape } from "../../data/find/source.ts";
import { dataColumns, findColumn, needColumn, openTable } from "../../data/table.ts";
import { DATE_ORDERS, readTimes } from "../../data/times.ts";
import { InputError } from "../../system/errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { needTables } from "../own-data.ts";
import type { Value } from "./code.ts";

const names = (what: string) => z.array(z.coerce.string()).min(1).optional().describe(what);

export const datasetSchema = z
  .strictObject({
    format: z.literal("table"),
    ...sourceShape,
    values: names("Columns of numbers; by default all but the time and the texts"),
    texts: names("Columns of text, such as the names of classes"),
    time: z.string().optional().describe("A column of times; dates become seconds since 1970"),
    dates: z.enum(DATE_ORDERS).optional().describe("How to read a date such as 03/04/2024"),
    each: z.enum(["file", "column"]).default("file").describe("What a case is: a file, or each of its values"),
    family: z.string().min(1).optional().describe("By default the file's folder"),
  })
  .refine(({ each, values }) => each === "file" || values, '"each: column" needs "values"');

export type Dataset = z.infer<typeof datasetSchema>;
export type Recipe = Pick<Dataset, "values" | "texts" | "time" | "dates">;

const [NUMBERS, TEXTS] = ["numbers:", "texts:"];

export async function listCases(dataset: Dataset, finder: Finder): Promise<Case<Recipe>[]> {
  const { values, texts, time, dates, each } = dataset;
  return (await needTables(dataset, finder)).flatMap((file, _, all) => {
    const folder = file.name.includes("/") ? basename(dirname(file.name)) : stemOf({ name: dataset.path });
    const isNamesake = all.some((other) => other !== file && stemOf(other) === stemOf(file));
    const id = isNamesake ? `${folder}/${stemOf(file)}` : stemOf(file);
    const whole = { id, family: dataset.family ?? folder, files: [file], recipe: { values, texts, time, dates } };
    if (each === "file") return whole;
    return (values ?? []).map((name) => ({
      ...whole,
      id: `${id}/${name}`,
      recipe: { ...whole.recipe, values: [name] },
    }));
  });
}

/** Each column goes by the task's spelling of its name, so that the code finds it however a file spells it. */
export async function loadColumns(file: DataFile, { values, texts = [], time, dates }: Recipe): Promise<Loaded> {
  const table = await openTable(file);
  const asText = [...texts, ...(time ? [time] : [])].map((name) => needColumn(table, name));
  const unasked = [...asText, findColumn(table, "timestamp", "datetime", "date")];
  const asNumbers =
    values?.map((name) => needColumn(table, name)) ?? dataColumns(table).filter((at) => !unasked.includes(at));
  const read = await table.read({ numbers: asNumbers, texts: asText }).catch((error) => {
    if (error instanceof NotANumber) error.message += '; list a column of text under "texts" on the dataset';
    throw error;
  });
  if (read.rows === 0) throw new InputError(`${table.file}: no rows`);
  const data: Arrays = {};
  if (time) data[NUMBERS + time] = ndarray(readTimes(read.texts[texts.length], read.place, dates).values);
  for (const [at, column] of asNumbers.entries())
    data[NUMBERS + (values?.[at] ?? table.names[column])] = ndarray(read.numbers[at]);
  for (const [at, name] of texts.entries()) data[TEXTS + name] = ndarray(Buffer.from(JSON.stringify(read.texts[at])));
  return { data };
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
