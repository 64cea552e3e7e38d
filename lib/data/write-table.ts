import { stringify } from "csv-stringify/sync";
import { InputError } from "../system/errors.ts";
import { textOf } from "./formats/columnar.ts";
import type { Column } from "./formats/columns.ts";
import { ARROW, PARQUET } from "./table.ts";

const DELIMITED = /\.(csv|tsv|txt)$/i;
const BLOCK_ROWS = 4096;

/** How the file that was read is spelt, which a text file that is written follows. */
export interface Dialect {
  delimiter?: string;
  decimal?: "point" | "comma";
}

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

/** csv-stringify quotes the few cells that need it. Given every row, it would take longer than reading them did. */
function delimitedBytes(columns: Column[], { delimiter = ",", decimal }: Dialect): Buffer {
  const special = new RegExp(`["\r\n${delimiter}]`);
  function spell(cell: unknown): string {
    if (typeof cell === "number" && decimal !== "comma" && Number.isFinite(cell)) return String(cell);
    const text = typeof cell === "number" ? textOf(cell).replace(".", ",") : textOf(cell);
    return special.test(text) || (columns.length === 1 && text === "")
      ? stringify([[text]], { quoted: true, quoted_empty: true, eof: false })
      : text;
  }
  const rows = columns[0].cells.length;
  const blocks = [Buffer.from(`${columns.map(({ name }) => spell(name)).join(delimiter)}\n`)];
  for (let from = 0; from < rows; from += BLOCK_ROWS) {
    let block = "";
    for (let row = from; row < Math.min(rows, from + BLOCK_ROWS); row++)
      for (let at = 0; at < columns.length; at++)
        block += spell(columns[at].cells[row]) + (at + 1 < columns.length ? delimiter : "\n");
    blocks.push(Buffer.from(block));
  }
  return Buffer.concat(blocks);
}
