import { fromColumns, sliceRows } from "../../data/arrays.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import type { Finder } from "../../data/find/finder.ts";
import { readNpyEntry } from "../../data/formats/npy.ts";
import { InputError } from "../../system/errors.ts";
import { asSeries, readBareTable } from "./matrices.ts";
import type { DatasetOf } from "./spec.ts";
import type { Matrix } from "./windows.ts";

export async function findBayotide(dataset: DatasetOf<"bayotide">, finder: Finder): Promise<DataFile[] | undefined> {
  if (!dataset.table) return finder.find(dataset);
  const table = await finder.find({ path: dataset.table });
  // Nobody needs to be told to fetch a copy.
  finder.missing.delete(dataset.table);
  return table ?? finder.find(dataset);
}

/** BayOTIDE saves a dict whose `raw_data` has a row for each column of ours. Its masks are not read. */
export async function readBayotide(file: DataFile): Promise<Matrix> {
  if (!/\.npy$/i.test(file.name)) return asSeries(await readBareTable(file, true), file);
  const raw = await readNpyEntry(file, "raw_data");
  if (raw.shape.length !== 2 || raw.data.length === 0)
    throw new InputError(`${shownFile(file)}: raw_data is not a matrix`);
  const columns = Array.from({ length: raw.shape[0] }, (_, at) => sliceRows(raw, at, at + 1).data);
  return asSeries(fromColumns(columns), file);
}
