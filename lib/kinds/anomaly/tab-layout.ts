import type { DataFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import { isTable, needColumn, openTable, plainName } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";
import { rowsByName } from "../../system/group.ts";
import type { Case, Loaded } from "../kind.ts";
import { checkedLabels } from "./labels.ts";
import { emptyRowsNote, seriesFrom, treatGaps } from "./series.ts";
import type { DatasetOf } from "./spec.ts";

export interface TabRecipe {
  format: "tab";
  train: number;
}

/** TAB's layout: `DETECT_META.csv` lists the series, which lie under `data/` beside it. */
export async function listTab(dataset: DatasetOf<"tab">, finder: Finder): Promise<Case<TabRecipe>[]> {
  const found = await (dataset.list ? finder.find(dataset) : finder.need(dataset));
  const files = (found ?? []).filter(isTable);
  const meta =
    dataset.list && !found
      ? await finder.needFile(dataset.list)
      : files.find((file) => stemOf(file).toUpperCase() === "DETECT_META");
  if (!meta) throw new InputError(`${dataset.path}: no DETECT_META.csv in it, which TAB's layout starts from`);
  const folder = meta.name.slice(0, meta.name.lastIndexOf("/") + 1);
  const byName = new Map(files.map((file) => [file.name, file]));
  const table = await openTable(meta);
  const { texts, numbers, place } = await table.read({
    texts: [needColumn(table, "file_name"), needColumn(table, "dataset_name")],
    numbers: [needColumn(table, "train_lens"), needColumn(table, "if_univariate")],
  });
  return texts[0].flatMap((name, row): Case<TabRecipe>[] => {
    if (dataset.variates && (dataset.variates === "univariate") !== (numbers[1][row] === 1)) return [];
    const file = byName.get(`${folder}data/${name}`) ?? byName.get(folder + name);
    const train = numbers[0][row];
    if (file && !(Number.isInteger(train) && train > 0))
      throw new InputError(`${place(row)}  train_lens of ${name} is not a number of steps`);
    const id = stemOf({ name });
    return [
      { id, family: texts[1][row] || id, files: file ? [file] : [], absent: !file, recipe: { format: "tab", train } },
    ];
  });
}

/** A long table of `data` and `cols`: the rows of each channel, and those of `label`. */
export async function loadTab(file: DataFile, { train }: TabRecipe): Promise<Loaded> {
  const table = await openTable(file);
  const { numbers, texts, place, emptyRows } = await table.read({
    numbers: [needColumn(table, "data")],
    texts: [needColumn(table, "cols")],
  });
  const rowsOf = rowsByName(texts[0]);
  const [label, second] = [...rowsOf.keys()].filter((name) => plainName(name) === "label");
  if (!label) throw new InputError(`${table.file}: no row has "label" in the column "cols"`);
  if (second) throw new InputError(`${place(texts[0].indexOf(second))}  both "${label}" and "${second}" name labels`);
  const names = [...[...rowsOf.keys()].filter((name) => name !== label), label];
  const rows = names.map((name) => rowsOf.get(name) as number[]);
  const steps = rows[rows.length - 1].length;
  const uneven = rows.findIndex(({ length }) => length !== steps);
  if (uneven >= 0)
    throw new InputError(
      `${place(rows[uneven][0])}  "${names[uneven]}" has ${rows[uneven].length} rows, and the labels have ${steps}`,
    );
  const columns = rows.map((list) => new Float64Array(list).map((row) => numbers[0][row]));
  if (columns.length < 2) throw new InputError(`${table.file}: a series needs a column of values beside its labels`);
  const placeOf = (step: number, column = names.length - 1) => place(rows[column][step]);
  const labels = checkedLabels(columns[names.length - 1], placeOf, "");
  const read = {
    file: table.file,
    names,
    channels: columns.slice(0, -1),
    labels,
    notes: emptyRowsNote(emptyRows),
    place: placeOf,
  };
  return seriesFrom(treatGaps(read, "drop"), train);
}
