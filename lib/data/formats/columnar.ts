import { InputError } from "../../system/errors.ts";
import { NotANumber, NumberReader } from "../cells.ts";
import { checkCells } from "../limits.ts";
import type { Columnar, Columns, Selection, Table } from "./columns.ts";

async function open(bytes: Buffer, name: string): Promise<Columnar> {
  return /\.(parquet|pq)$/i.test(name)
    ? (await import("./parquet.ts")).openParquet(bytes)
    : (await import("./arrow-file.ts")).openArrow(bytes);
}

/** A Parquet or Arrow file as a table. */
export async function openColumnar(file: string, bytes: Buffer, name: string): Promise<Table> {
  const unreadable = (error: Error) => Promise.reject(new InputError(`${file}: cannot be read: ${error.message}`));
  const { names, rows, column } = await open(bytes, name).catch(unreadable);
  const place = (row: number) => `${file}, row ${row + 1}`;

  async function piecesOf(at: number): Promise<ArrayLike<unknown>[]> {
    const pieces = await column(at).catch(unreadable);
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (length !== rows) throw new InputError(`${file}: column "${names[at]}" has ${length} of its ${rows} rows`);
    return pieces;
  }

  async function numbersOf(at: number, reader: NumberReader): Promise<Float64Array> {
    const values = new Float64Array(rows);
    let row = 0;
    for (const piece of await piecesOf(at)) {
      for (let within = 0; within < piece.length; within++) {
        const cell = piece[within];
        const value = typeof cell === "object" ? (cell === null ? Number.NaN : undefined) : numberOf(cell, reader, row);
        if (value === undefined) {
          const shown = cell instanceof Date ? "a date" : JSON.stringify(String(cell).slice(0, 60));
          throw new NotANumber(`${place(row)}  ${shown} in column "${names[at]}" is not a number`);
        }
        // NaN has many bit patterns, and a digest must not depend on which one a writer chose.
        values[row++] = Number.isNaN(value) ? Number.NaN : value;
      }
    }
    return values;
  }

  async function read({ numbers = [], texts = [] }: Selection): Promise<Columns> {
    checkCells(file, rows, numbers.length + texts.length);
    const reader = new NumberReader();
    const columns: Columns = { rows, numbers: [], texts: [], place };
    for (const at of numbers) columns.numbers.push(await numbersOf(at, reader));
    reader.finish(file);
    for (const at of texts) columns.texts.push((await piecesOf(at)).flatMap((piece) => Array.from(piece, textOf)));
    return columns;
  }

  return { file, names: names.map((each) => each.trim()), read };
}

function numberOf(cell: unknown, reader: NumberReader, row: number): number | undefined {
  return typeof cell === "string" ? reader.read(cell, row + 1) : Number(cell);
}

function textOf(cell: unknown): string {
  return cell instanceof Date ? (cell.toJSON() ?? "") : String(cell ?? "").trim();
}
