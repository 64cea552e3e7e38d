import { finished } from "node:stream/promises";
import { CsvError, type Options, Parser } from "csv-parse";
import { InputError } from "../../system/errors.ts";
import { isDateLike, isValue, NumberColumn, settleMarks } from "../cells.ts";
import { checkCells } from "../limits.ts";
import type { Reading } from "../reading.ts";
import type { Columns, Selection, Table } from "./columns.ts";
import { findLayout, type Layout } from "./layout.ts";
import { cellWriter, filledText, type GappyRow } from "./write-text.ts";

/** Hands over each row as it is parsed. `on_record` would build an info object a row, at several times the cost. */
class RowParser extends Parser {
  private readonly visit: (cells: string[], line: number, end: number) => void;

  constructor(options: Options, visit: (cells: string[], line: number, end: number) => void) {
    super(options);
    this.visit = visit;
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    if (this.destroyed) return false;
    try {
      this.visit(cells, this.info.lines, this.info.bytes);
    } catch (error) {
      this.destroy(error as Error);
    }
    return true;
  }
}

const TOTAL = /^\s*((grand )?totals?|sum):?\s*$/i;
const isBlank = (cell: string) => cell.trim() === "";

/** At least the number of rows, so that each column is allocated once. */
function mostRows(bytes: Buffer, columns: number): number {
  let lines = 1;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === 10 || (bytes[at] === 13 && bytes[at + 1] !== 10)) lines++;
  return Math.min(lines, Math.ceil(bytes.length / columns));
}

/** UTF-8 text as a table. Without `delimiter`, the first rows show which it is. */
export function openDelimited(file: string, bytes: Buffer, reading: Reading, delimiter?: string): Table {
  const layout = findLayout(file, bytes, reading.header, delimiter);
  const { names, first, options } = layout;
  const table: Table = {
    file,
    names,
    style: { ...reading, delimiter: delimiter ?? (names.length > 1 ? (options.delimiter as string) : undefined) },
    isDated: (column) => isDateLike(first[column] ?? "") && isValue(first[column]),
    read: (selection) => readColumns(table, bytes, layout, selection),
  };
  return table;
}

async function readColumns(
  { file, names, style }: Table,
  bytes: Buffer,
  layout: Layout,
  selection: Selection,
): Promise<Columns> {
  const {
    numbers: numberColumns = [],
    texts: textColumns = [],
    copies: copyColumns = [],
    lenient,
    keepEmpty,
  } = selection;
  const most = mostRows(bytes, names.length);
  checkCells(file, most, numberColumns.length + textColumns.length);
  const lines = new Uint32Array(most);
  const place = (row: number) => `${file}:${lines[row]}`;
  const numbers = numberColumns.map((at) => new NumberColumn(names[at], most, style, place, lenient));
  const [texts, copies] = [textColumns, copyColumns].map((columns) => columns.map((): string[] => []));
  let [rows, emptyRows, lastName] = [0, 0, ""];
  const blanks: [line: number, from: number, to: number][] = [];
  const gappy: GappyRow[] = [];
  let { start } = layout;

  function add(cells: string[], line: number, from: number, to: number): void {
    lines[rows] = line;
    let gap = false;
    for (let at = 0; at < numbers.length; at++)
      if (Number.isNaN(numbers[at].add(cells[numberColumns[at]], rows))) gap = true;
    if (gap && selection.gaps) gappy.push({ row: rows, from, to, cells });
    for (let at = 0; at < texts.length; at++) {
      // Long tables repeat a name for many rows, which then share one string.
      const text = cells[textColumns[at]].trim();
      texts[at].push(rows > 0 && texts[at][rows - 1] === text ? texts[at][rows - 1] : text);
    }
    for (let at = 0; at < copies.length; at++) copies[at].push(cells[copyColumns[at]]);
    rows++;
  }

  function addBlanks(): void {
    for (const blank of blanks.splice(0)) {
      if (keepEmpty)
        add(
          names.map(() => ""),
          ...blank,
        );
      else if (rows > 0) emptyRows++;
    }
  }

  const parser = new RowParser(layout.options, (cells, line, end) => {
    const from = start;
    start = end;
    if (cells.every(isBlank)) return void (cells.length >= names.length && blanks.push([line, from, end]));
    if (blanks.length > 0) addBlanks();
    if (cells.length < names.length || (cells.length > names.length && !cells.slice(names.length).every(isBlank))) {
      throw new InputError(
        `${file}:${line}  this row has ${cells.length} cells, and the table has ${names.length} columns`,
      );
    }
    add(cells, line, from, end);
    lastName = cells[0];
  });
  await finished(parser.end(bytes).resume()).catch((error) => {
    if (!(error instanceof CsvError)) throw error;
    const cause = {
      CSV_QUOTE_NOT_CLOSED: "a quote is opened and never closed",
      CSV_MAX_RECORD_SIZE: "a row is over the limit of 16 MiB, or a quote is never closed",
    }[error.code as string];
    // The parser is far past such a fault by the time that it knows.
    const line = rows > 0 ? lines[rows - 1] + 1 : (layout.options.from_line ?? 1);
    throw new InputError(cause ? `${file}:${line}  ${cause}` : `${file}:${error.lines}  ${error.message}`);
  });
  // Spreadsheets leave rows of bare separators under a table, but a single column ends in gaps.
  if (names.length === 1 && keepEmpty) addBlanks();
  if (numbers.length > 0 && TOTAL.test(lastName))
    throw new InputError(
      `${place(rows - 1)}  "${lastName}" starts a row of totals, which would be read as data; remove it`,
    );
  const decimal = settleMarks(numbers, place);
  const dialect = { delimiter: layout.options.delimiter as string, decimal };
  return {
    rows,
    emptyRows,
    numbers: numbers.map(({ values }) => values.subarray(0, rows)),
    texts,
    copies: copies.map((cells, at) => ({ name: names[copyColumns[at]], cells })),
    words: numbers.map((column) => column.isText()),
    decimal,
    filledText: selection.gaps
      ? (values) => filledText(bytes, gappy, values, cellWriter(dialect, names.length), dialect.delimiter)
      : undefined,
    place,
  };
}
