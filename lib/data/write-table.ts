import { InputError } from "../system/errors.ts";
import type { Column } from "./formats/columns.ts";
import { type Dialect, delimitedBytes } from "./formats/write-text.ts";
import { ARROW, PARQUET } from "./table.ts";

export const DELIMITED = /\.(csv|tsv|txt)$/i;

export const isWritable = (path: string): boolean => [DELIMITED, PARQUET, ARROW].some((format) => format.test(path));

export function checkWritable(path: string): void {
  if (!isWritable(path))
    throw new InputError(`${path}: a table is written as .csv, .tsv, .parquet, .arrow or .feather`);
}

/** Columns as a file of the format that `path` names. */
export async function tableBytes(path: string, columns: Column[], dialect: Dialect): Promise<Uint8Array> {
  if (DELIMITED.test(path))
    return delimitedBytes(columns, /\.tsv$/i.test(path) ? { ...dialect, delimiter: "\t" } : dialect);
  const { arrowBytes, parquetBytes } = await import("./formats/write-typed.ts");
  return PARQUET.test(path) ? parquetBytes(columns) : arrowBytes(columns, /\.arrows$/i.test(path) ? "stream" : "file");
}
