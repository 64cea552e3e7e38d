import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import type { Finder } from "../../data/find/finder.ts";
import type { Source } from "../../data/find/source.ts";
import { readRoles } from "../../data/roles.ts";
import { isTable, needColumn, openTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";
import type { Case, Loaded } from "../kind.ts";
import { checkedLabels } from "./labels.ts";
import { emptyRowsNote, seriesFrom, treatGaps } from "./series.ts";
import type { DatasetOf } from "./spec.ts";

export interface TsbAdRecipe {
  format: "tsb-ad";
  train: number;
}

const NAME = /^\d+_([^_]+)_id_.*_tr_(\d+)_/;

/** TSB-AD's layout: a file a series, whose name gives its family and training length. */
export async function listTsbAd(dataset: DatasetOf<"tsb-ad">, finder: Finder): Promise<Case<TsbAdRecipe>[]> {
  const found = await (dataset.only ? finder.find(dataset) : finder.need(dataset));
  const files = new Map<string, DataFile>();
  for (const file of (found ?? []).filter(isTable)) {
    const other = files.get(stemOf(file));
    if (other && other.name !== file.name)
      throw new InputError(`${shownFile(other)} and ${shownFile(file)} are the same series; remove one`);
    files.set(stemOf(file), file);
  }
  const ids = dataset.only ? await readList(dataset.only, finder) : [...files.keys()];
  return ids.map((id) => {
    const file = files.get(id);
    const [, family, train] = NAME.exec(id) ?? [];
    if (!family) {
      throw new InputError(
        `${file ? shownFile(file) : `${dataset.only?.path}: ${id}`}: not a TSB-AD name such as 001_NAB_id_1_Facility_tr_1007_1st_2014.csv; your own files take "format: table"`,
      );
    }
    return { id, family, files: file ? [file] : [], absent: !file, recipe: { format: "tsb-ad", train: Number(train) } };
  });
}

async function readList(source: Source, finder: Finder): Promise<string[]> {
  const table = await openTable(await finder.needFile(source));
  const { texts } = await table.read({ texts: [needColumn(table, "file_name", "file")] });
  return texts[0].map((name) => stemOf({ name }));
}

/** Every column but the label is a channel, and rows with a missing value are dropped, as upstream does. */
export async function loadTsbAd(file: DataFile, { train }: TsbAdRecipe): Promise<Loaded> {
  const table = await openTable(file);
  needColumn(table, "Label");
  const { values, numbers, emptyRows, place } = await readRoles(table, { numbers: { label: ["Label"] }, values: {} });
  const [names, channels] = [values.map(({ name }) => name), values.map(({ cells }) => cells)];
  const labels = checkedLabels(numbers.label, place, "");
  return seriesFrom(
    treatGaps({ file: table.file, names, channels, labels, notes: emptyRowsNote(emptyRows), place }, "drop"),
    train,
  );
}
