import { finished } from "node:stream/promises";
import { CsvError, type Options, Parser } from "csv-parse";
import { InputError } from "../errors.ts";
import { NumberReader } from "./cells.ts";
import { findLayout, type Layout } from "./layout.ts";
import type { Columns, Selection, Table } from "./table.ts";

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

function doubled(values: Float64Array): Float64Array {
  const larger = new Float64Array(2 * values.length);
  larger.set(values);
  return larger;
}

export function openDelimited(file: string, bytes: Buffer, header: boolean): Table {
  const layout = findLayout(file, bytes, header);
  return { file, names: layout.names, read: (selection) => readColumns(file, bytes, layout, selection) };
}

async function readColumns(file: string, bytes: Buffer, layout: Layout, selection: Selection): Promise<Columns> {
  const { names, headerLine } = layout;
  const { numbers: numberColumns = [], texts: textColumns = [] } = selection;
  const reader = new NumberReader();
  let lines: Float64Array = new Float64Array(1024);
  let numbers = numberColumns.map((): Float64Array => new Float64Array(lines.length));
  const texts = textColumns.map((): string[] => []);
  let rows = 0;
  const parser = new RowParser(layout.options, (cells, line) => {
    if (line <= headerLine || cells.every(isBlank)) return;
    if (cells.length < names.length || (cells.length > names.length && !cells.slice(names.length).every(isBlank))) {
      throw new InputError(
        `${file}:${line}  this row has ${cells.length} cells, and the table has ${names.length} columns`,
      );
    }
    if (rows === lines.length) {
      lines = doubled(lines);
      numbers = numbers.map(doubled);
    }
    for (let at = 0; at < numberColumns.length; at++) {
      const cell = cells[numberColumns[at]];
      const value = reader.read(cell, line);
      if (value === undefined) {
        throw new InputError(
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
    throw error instanceof CsvError ? new InputError(`${file}:${error.lines}  ${error.message}`) : error;
  });
  reader.finish(file);
  return {
    rows,
    numbers: numbers.map((values) => values.subarray(0, rows)),
    texts,
    place: (row) => `${file}:${lines[row]}`,
  };
}
