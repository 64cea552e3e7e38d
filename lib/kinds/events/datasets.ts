import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import type { Finder } from "../../data/find/finder.ts";
import type { Source } from "../../data/find/source.ts";
import { isJson, jsonColumns, readJson } from "../../data/formats/json.ts";
import { readingOf } from "../../data/reading.ts";
import { heldTable, openTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { fromJson, openPickle } from "./easytpp-layout.ts";
import { type GeneratedRecipe, generateSplit, listGenerated } from "./generate.ts";
import { readEventTable } from "./own-table.ts";
import { readRange, type SequenceFile, type Split, sliceEvents, toArrays } from "./sequences.ts";
import type { Dataset, Protocol, Reading } from "./spec.ts";

/** `splits` has the pool's file and then the test file; `file` has one, whose last sequences are the test. */
type Origin = { format: "splits"; pool: "train" | "dev" } | { format: "file"; test: number } | GeneratedRecipe;

export type Recipe = Origin &
  Reading &
  Pick<Protocol, "context"> & {
    /** For validation: no test sequence is read. */
    poolOnly?: boolean;
  };

export async function listCases(dataset: Dataset, protocol: Protocol, finder: Finder): Promise<Case<Recipe>[]> {
  if (dataset.format === "generated") return withSettings(listGenerated(dataset), protocol);
  const { name, marks, columns, unit, order } = dataset;
  const caseOf = (origin: Origin, ...files: (DataFile | undefined)[]) => ({
    id: name,
    family: name,
    files: files.filter((file) => file !== undefined),
    recipe: { ...origin, marks, columns, unit, order, ...readingOf(dataset) },
    ...(files.includes(undefined) && { absent: true }),
  });
  if (dataset.format === "file")
    return withSettings([caseOf({ format: "file", test: dataset.test }, await findFile(dataset, finder))], protocol);
  const train = await findFile(dataset.train, finder);
  const dev = !train && dataset.dev ? await findFile(dataset.dev, finder) : undefined;
  const found = caseOf(
    { format: "splits", pool: dev ? "dev" : "train" },
    train ?? dev,
    await findFile(dataset.test, finder),
  );
  const standIn = { variant: "dev", caveat: `${name}: dev stands in for the missing train split as the context pool` };
  return withSettings([{ ...found, ...(dev && standIn) }], protocol);
}

/** The horizon is no part of a recipe, so tasks that differ only in that share their parsed data. */
export function withSettings(cases: Case<Origin>[], { gaps, limit, context }: Protocol): Case<Recipe>[] {
  return cases.map((each) => ({ ...each, recipe: { ...each.recipe, gaps, limit, context } }));
}

async function findFile(source: Source, finder: Finder): Promise<DataFile | undefined> {
  const files = await finder.find(source);
  if (files && files.length !== 1)
    throw new InputError(`${source.path}: holds ${files.length} files; name the one with the sequences`);
  return files?.[0];
}

async function open(file: DataFile, reading: Reading, split?: string): Promise<SequenceFile> {
  if (/\.(pkl|pickle)$/i.test(file.name)) return openPickle(file, reading, split);
  if (!isJson(file)) return readEventTable(await openTable(file, reading), reading);
  // EasyTPP has an object a sequence, which holds lists, and a log has an object an event.
  const [json, shown] = [await readJson(file, reading.encoding), shownFile(file)];
  const isLog = Array.isArray(json) && json[0] && !Object.values(json[0]).some(Array.isArray);
  return isLog
    ? readEventTable(heldTable(shown, jsonColumns(shown, json), reading), reading)
    : fromJson(shown, json, reading);
}

async function readSplit([first, second]: DataFile[], recipe: Recipe, notes: string[]): Promise<Split> {
  const { context: most, limit, poolOnly } = recipe;
  if (recipe.format === "generated") {
    const split = generateSplit({ ...recipe, train: Math.min(recipe.train, most), test: poolOnly ? 0 : recipe.test });
    const [context, targets] = [split.context, split.targets].map((all) =>
      all.map((one) => sliceEvents(one, 0, limit)),
    );
    return { ...split, context, targets };
  }
  const pool = await open(first, recipe, recipe.format === "splits" ? recipe.pool : undefined);
  const { numMarks, file } = pool;
  notes.push(...(pool.notes ?? []));
  const count = pool.lengths.length;
  const train = recipe.format === "file" ? count - Math.max(1, Math.round(recipe.test * count)) : count;
  if (train < 1) throw new InputError(`${file}: of its ${count} sequences, the test share leaves none for training`);
  const context = readRange(pool, 0, Math.min(train, most), limit);
  if (poolOnly) return { numMarks, context, targets: [] };
  if (recipe.format === "file") return { numMarks, context, targets: readRange(pool, train, count, limit) };
  const test = await open(second, recipe, "test");
  notes.push(...(test.notes ?? []));
  if (test.numMarks !== numMarks)
    throw new InputError(`${test.file}: dim_process is ${test.numMarks}, but ${numMarks} in ${file}`);
  return { numMarks, context, targets: readRange(test, 0, Infinity, limit) };
}

export async function load({ files, recipe }: Case<Recipe>): Promise<Loaded> {
  const notes: string[] = [];
  const split = await readSplit(files, recipe, notes);
  const context = split.context.filter(({ gaps }) => gaps.length > 0);
  if (context.length === 0) throw new InputError(`${shownFile(files[0])}: every training sequence is empty`);
  const empty = split.context.length - context.length;
  if (empty > 0) notes.push(`empty sequences were left out of the context pool: ${empty}`);
  return { data: toArrays({ ...split, context }), notes };
}
