import { finished } from "node:stream/promises";
import { CsvError, type Options, Parser } from "csv-parse";
import { InputError } from "../../system/errors.ts";
import { NotANumber, NumberReader } from "../cells.ts";
import { checkCells } from "../limits.ts";
import type { Columns, Selection, Table } from "./columns.ts";
import { findLayout, type Layout } from "./layout.ts";

/** Hands over each row as it is parsed. `on_record` would build an info object a row, at several times the cost. */
class RowParser extends Parser {
  private readonly visit: (cells: string[], line: number) => void;

  constructor(options: Options, visit: (cells: string[], line: number) => void) {
    super(options);
    this.visit = visit;
  }

  override push(cells: string[] | null): boolean {
    if (cells === null) return super.push(null);
    if (this.destroyed) return false;
    try {
      this.visit(cells, this.info.lines);
    } catch (error) {
      this.destroy(error as Error);
    }
    return true;
  }
}

const isBlank = (cell: string) => cell.trim() === "";

/** At least the number of rows, so that each column is allocated once. */
function mostRows(bytes: Buffer, columns: number): number {
  let lines = 1;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === 10 || (bytes[at] === 13 && bytes[at + 1] !== 10)) lines++;
  return Math.min(lines, Math.ceil(bytes.length / columns));
}

export function openDelimited(file: string, bytes: Buffer, header: boolean): Table {
  const layout = findLayout(file, bytes, header);
  return { file, names: layout.names, read: (selection) => readColumns(file, bytes, layout, selection) };
}

async function readColumns(file: string, bytes: Buffer, layout: Layout, selection: Selection): Promise<Columns> {
  const { names } = layout;
  const { numbers: numberColumns = [], texts: textColumns = [] } = selection;
  const reader = new NumberReader();
  const most = mostRows(bytes, names.length);
  checkCells(file, most, numberColumns.length + textColumns.length);
  const lines = new Uint32Array(most);
  const numbers = numberColumns.map(() => new Float64Array(most));
  const texts = textColumns.map((): string[] => []);
  let rows = 0;
  let [blanks, emptyRows] = [0, 0];
  const parser = new RowParser(layout.options, (cells, line) => {
    if (cells.every(isBlank)) {
      if (rows > 0) blanks++;
      return;
    }
    emptyRows = blanks;
    if (cells.length < names.length || (cells.length > names.length && !cells.slice(names.length).every(isBlank))) {
      throw new InputError(
        `${file}:${line}  this row has ${cells.length} cells, and the table has ${names.length} columns`,
      );
    }
    for (let at = 0; at < numberColumns.length; at++) {
      const cell = cells[numberColumns[at]];
      const value = reader.read(cell, line);
      if (value === undefined) {
        throw new NotANumber(
          `${file}:${line}  ${JSON.stringify(cell.slice(0, 60))} in column "${names[numberColumns[at]]}" is not a number`,
        );
      }
      numbers[at][rows] = value;
    }
    for (let at = 0; at < textColumns.length; at++) {
      // Long tables repeat a name for many rows, which then share one string.
      const text = cells[textColumns[at]].trim();
      texts[at].push(rows > 0 && texts[at][rows - 1] === text ? texts[at][rows - 1] : text);
    }
    lines[rows++] = line;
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
  reader.finish(file);
  return {
    rows,
    emptyRows,
    numbers: numbers.map((values) => values.subarray(0, rows)),
    texts,
    place: (row) => `${file}:${lines[row]}`,
  };
}
