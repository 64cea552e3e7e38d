import { InputError } from "../../system/errors.ts";
import { NotANumber, NumberColumn, settleMarks } from "../cells.ts";
import { checkCells } from "../limits.ts";
import type { Reading } from "../reading.ts";
import type { Column, Columnar, Columns, ColumnType, Selection, Table } from "./columns.ts";
import { instantWriter, isInstant } from "./instants.ts";

/** Typed columns as a table. */
export function columnarTable(file: string, { names, types, rows, column }: Columnar, reading: Reading): Table {
  const place = (row: number) => `${file}, row ${row + 1}`;

  async function storedAt(at: number): Promise<ArrayLike<unknown>> {
    const pieces = await column(at);
    const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
    if (length !== rows) throw new InputError(`${file}: column "${names[at]}" has ${length} of its ${rows} rows`);
    if (pieces.length === 1) return pieces[0];
    const reals = pieces.every((piece) => piece instanceof Float64Array);
    const cells: { length: number; [row: number]: unknown } = reals ? new Float64Array(rows) : new Array(rows);
    let row = 0;
    for (const piece of pieces) for (let within = 0; within < piece.length; within++) cells[row++] = piece[within];
    return cells;
  }

  async function copyOf(at: number): Promise<Column> {
    const [type, stored] = [types[at], await storedAt(at)];
    const spell =
      type === "duration" ? (nanos: bigint) => Number(nanos) / 1e9 : isInstant(type) && type && instantWriter(type);
    if (!spell) return { name: names[at], type, cells: stored };
    return {
      name: names[at],
      type,
      stored,
      cells: Array.from(stored).map((cell) => (cell == null ? null : spell(cell as bigint))),
    };
  }

  async function read({ numbers = [], texts = [], copies = [], lenient }: Selection): Promise<Columns> {
    checkCells(file, rows, numbers.length + texts.length);
    const opened = new Map<number, Column>();
    const open = async (at: number) => opened.get(at) ?? (opened.set(at, await copyOf(at)).get(at) as Column);
    const readers: NumberColumn[] = [];
    for (const at of numbers) {
      if (isInstant(types[at]) && !lenient)
        throw new NotANumber(`${place(0)}  a date in column "${names[at]}" is not a number`);
      const { cells } = await (copies.includes(at) ? open(at) : copyOf(at));
      const reader = new NumberColumn(names[at], rows, reading, place, lenient);
      for (let row = 0; row < rows; row++) {
        const cell = cells[row];
        // NaN has many bit patterns, and a digest must not depend on which one a writer chose.
        if (typeof cell === "number") reader.values[row] = Number.isNaN(cell) ? Number.NaN : cell;
        else if (typeof cell === "bigint") reader.values[row] = Number(cell);
        else reader.add(textOf(cell), row);
      }
      readers.push(reader);
    }
    for (const at of [...texts, ...copies]) await open(at);
    return {
      rows,
      numbers: readers.map(({ values }) => values),
      texts: texts.map((at) => Array.from((opened.get(at) as Column).cells).map((cell) => textOf(cell).trim())),
      copies: copies.map((at) => opened.get(at) as Column),
      words: readers.map((reader) => reader.isText()),
      decimal: settleMarks(readers, place),
      place,
    };
  }

  // Typed numbers that are read as text have a decimal point.
  const style = { ...reading, decimal: "point" as const };
  return { file, names: names.map((each) => each.trim()), style, isDated: (at) => isInstant(types[at]), read };
}

/** A cell as a text file has it. */
export function textOf(cell: unknown): string {
  if (typeof cell === "string") return cell;
  if (cell == null || Number.isNaN(cell)) return "";
  if (cell instanceof Date) return cell.toJSON() ?? "";
  return typeof cell === "object"
    ? JSON.stringify(cell, (_, each) => (typeof each === "bigint" ? Number(each) : each))
    : String(cell);
}

const TYPES = { number: "number", bigint: "integer", boolean: "boolean" } as const;

/** Columns in memory, by name. */
export function heldColumns(
  file: string,
  held: Iterable<[string, ArrayLike<unknown> & { type?: ColumnType }]>,
): Columnar {
  const entries = [...held];
  if (entries.length === 0) throw new InputError(`${file}: it has no columns`);
  const types = entries.map(([name, cells]) => {
    if (typeof cells !== "object" || typeof cells?.length !== "number")
      throw new InputError(`${file}: column "${name}" is not an array`);
    if (cells.type) return cells.type;
    const kinds = new Set<string>();
    for (let row = 0; row < (ArrayBuffer.isView(cells) ? 1 : cells.length); row++)
      if (cells[row] != null) kinds.add(typeof cells[row]);
    return kinds.size === 1 ? TYPES[[...kinds][0] as keyof typeof TYPES] : undefined;
  });
  return {
    names: entries.map(([name]) => name),
    types,
    rows: entries[0][1].length,
    column: async (at) => [entries[at][1]],
  };
}
