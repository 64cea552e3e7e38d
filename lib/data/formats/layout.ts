import { isAscii } from "node:buffer";
import { type Options, parse } from "csv-parse/sync";
import { InputError } from "../../system/errors.ts";
import { isValue } from "../cells.ts";
import { MOST_ROW_BYTES } from "../limits.ts";
import { setting } from "../reading.ts";

/** How a delimited file is laid out. */
export interface Layout {
  /** They start the parser after the header. */
  options: Options;
  names: string[];
  /** The first row of values. */
  first: string[];
  /** The position in the bytes at which the header ends. */
  start: number;
}

interface Row {
  cells: string[];
  line: number;
  end: number;
}

// The comma is last, because it may be a decimal mark. csv-parse's own `delimiter_auto` counts characters,
// which a title or decimal commas mislead, and it throws on text outside ASCII.
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 30;
const BASE: Options = {
  bom: true,
  relax_column_count: true,
  relax_quotes: true,
  skip_empty_lines: true,
  max_record_size: MOST_ROW_BYTES,
  record_delimiter: ["\r\n", "\n", "\r"],
};

const filled = ({ cells }: Row) => cells.filter(Boolean).length;

/** Finds the separator and the header row from the first rows, past any title and empty rows. */
export function findLayout(file: string, bytes: Buffer, header?: number | false, known?: string): Layout {
  const head = bytes.subarray(0, 2 * MOST_ROW_BYTES);
  const sample = (delimiter: string) => firstRows(head, delimiter, header || 1);
  // A column of text may have a semicolon in most rows. Then only commas give every row the header's width.
  const isText = (each: string) => !isEven(sample(each)) && isEven(sample(","));
  const splitsRows = (each: string) => head.includes(each) && usualWidth(sample(each)) > 1 && !isText(each);
  const delimiter = known ?? DELIMITERS.slice(0, -1).find(splitsRows) ?? ",";
  const rows = sample(delimiter);
  if (rows.length === 0) {
    const cause = head.length > MOST_ROW_BYTES ? "a row is over the limit of 16 MiB" : "the file is empty";
    throw new InputError(`${file}: ${head.includes('"') ? `a quote is never closed, or ${cause}` : cause}`);
  }
  const options: Options = {
    ...BASE,
    delimiter,
    // The same rows, about a tenth sooner.
    ...(!bytes.includes("\r") && { record_delimiter: "\n" }),
    ...(isAscii(bytes) && { encoding: "latin1" }),
  };
  const [{ cells: first }] = rows;
  if (header === false)
    return {
      options,
      first,
      start: bytes[0] === 0xef ? 3 : 0,
      names: withoutEmptyEnd(first).map((_, at) => String(at + 1)),
    };
  const { cells, line, end } = header ? rows[0] : findHeader(file, rows);
  // csv-parse builds an error for each row that is not as wide as its first, so that must be a row of values.
  return {
    options: { ...options, from_line: line + 1 },
    names: withoutEmptyEnd(cells),
    start: end,
    first: rows.find((row) => row.line > line)?.cells ?? [],
  };
}

function firstRows(head: Buffer, delimiter: string, from_line: number): Row[] {
  const rows: Row[] = [];
  parse(head, {
    ...BASE,
    delimiter,
    from_line,
    to: SAMPLE_ROWS,
    skip_records_with_empty_values: true,
    // The sample may end inside a quoted cell.
    skip_records_with_error: true,
    on_record: (cells: string[], { lines, bytes }) => {
      rows.push({ cells: cells.map((cell) => cell.trim()), line: lines, end: bytes });
      return cells;
    },
  });
  return rows;
}

function isEven(rows: Row[]): boolean {
  return rows.every(({ cells }) => cells.length > 1 && cells.length === rows[0].cells.length);
}

/** The median over the later rows, which no title reaches. */
function usualWidth(rows: Row[]): number {
  const widths = rows.slice(rows.length >> 1).map(({ cells }) => cells.length);
  return widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0;
}

/** The last full row of names before the values begin. A title is shorter or earlier, and units repeat themselves. */
function findHeader(file: string, rows: Row[]): Row {
  const most = Math.min(usualWidth(rows), Math.max(...rows.map(filled)));
  const full = rows.filter((row) => 2 * (filled(row) + (row.cells[0] === "" ? 1 : 0)) > most);
  const firstValues = full.findIndex(({ cells }) => cells.some(isValue));
  const distinct = ({ cells }: Row) => Math.min(most, new Set(cells).size);
  if (firstValues > 0)
    return full.slice(0, firstValues).reduce((best, row) => (distinct(row) >= distinct(best) ? row : best));
  // Names alone, or some names that are numbers, as pandas' 0, 1, 2 are.
  const first = full[0] ?? rows[0];
  const names = first.cells.filter(Boolean);
  const counts = names.every((name, at) => name === String(at)) && (first.cells[0] === "" || names.length > 2);
  if (counts || !names.every(isValue)) return first;
  throw new InputError(
    `${file}:${first.line}  expected a header that names the columns, but found values; if it has none, set ${setting("header", "false")}`,
  );
}

function withoutEmptyEnd(cells: string[]): string[] {
  return cells.slice(0, cells.findLastIndex(Boolean) + 1);
}
