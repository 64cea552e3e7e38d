import type { DataFile } from "../../data/files.ts";
import type { Finder } from "../../data/finder.ts";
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

export async function readBayotide(file: DataFile): Promise<Matrix> {
  return asSeries(await readBareTable(file, true), file);
}
