// Columns as delimited text.
import { stringify } from "csv-stringify/sync";
import { MISSING } from "../cells.ts";
import { textOf } from "./columnar.ts";
import type { Column } from "./columns.ts";

const BLOCK_ROWS = 4096;
const isLineEnd = (byte: number) => byte === 10 || byte === 13;

/** How the file that was read is spelt, which a text file that is written follows. */
export interface Dialect {
  delimiter?: string;
  decimal?: "point" | "comma";
}

/** csv-stringify quotes the few cells that need it. Given every row, it would take longer than reading them did. */
export function cellWriter({ delimiter = ",", decimal }: Dialect, columns: number): (cell: unknown) => string {
  const special = new RegExp(`["\r\n${delimiter}]`);
  return (cell) => {
    if (typeof cell === "number" && decimal !== "comma" && Number.isFinite(cell)) return String(cell);
    const text = typeof cell === "number" ? textOf(cell).replace(".", ",") : textOf(cell);
    const quoted = special.test(text) || (columns === 1 && text === "");
    return quoted ? stringify([[text]], { quoted, quoted_empty: true, eof: false }) : text;
  };
}

export function delimitedBytes(columns: Column[], dialect: Dialect): Buffer {
  const [spell, rows, { delimiter = "," }] = [cellWriter(dialect, columns.length), columns[0].cells.length, dialect];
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

/** A row with a gap, and the bytes that hold it, with any line ends around it. */
export interface GappyRow {
  row: number;
  from: number;
  to: number;
  cells: string[];
}

/** The text with `values` in the gaps of their columns. Only those rows are spelt anew. */
export function filledText(
  bytes: Buffer,
  rows: GappyRow[],
  values: Map<number, Float64Array>,
  spell: (cell: unknown) => string,
  delimiter: string,
): Buffer {
  const blocks: Buffer[] = [];
  let [block, copied] = ["", 0];
  for (const gappy of rows) {
    let { from, to } = gappy;
    while (from < to && isLineEnd(bytes[from])) from++;
    while (from < to && isLineEnd(bytes[to - 1])) to--;
    const cells = gappy.cells.map((cell, at) =>
      spell(values.has(at) && MISSING.test(cell.trim()) ? values.get(at)?.[gappy.row] : cell),
    );
    // A long run of whole rows stays bytes.
    if (from - copied > BLOCK_ROWS || block.length > 2 ** 18) {
      blocks.push(Buffer.from(block), bytes.subarray(copied, from));
      block = cells.join(delimiter);
    } else block += bytes.toString("utf8", copied, from) + cells.join(delimiter);
    copied = to;
  }
  return Buffer.concat([...blocks, Buffer.from(block), bytes.subarray(copied)]);
}
