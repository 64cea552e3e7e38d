// What every format of table gives its readers.
import type { NumberStyle } from "../cells.ts";
import type { Reading } from "../reading.ts";

/** Which columns to read, by position. */
export interface Selection {
  /** An empty cell, `NA` or `null` is NaN; `true` and `false` are 1 and 0. */
  numbers?: number[];
  texts?: number[];
  /** To be written out again as they are. */
  copies?: number[];
  /** Among `numbers`, a column that holds none is not refused but listed in `words`. */
  lenient?: boolean;
  /** A row of empty cells among the others is a step without values. */
  keepEmpty?: boolean;
  /** A text file notes its rows with a gap, for `filledText`. */
  gaps?: boolean;
}

/** Times are stored as nanoseconds: since 1970, since midnight, or in all. */
export type ColumnType = "number" | "integer" | "boolean" | "timestamp" | "zoned" | "date" | "clock" | "duration";

/** A column to write. */
export interface Column {
  name: string;
  /** As a text file has them. Null and NaN are gaps. */
  cells: ArrayLike<unknown>;
  /** Without one it is text. */
  type?: ColumnType;
  /** The values of that type, where `cells` only spell them. */
  stored?: ArrayLike<unknown>;
}

/** Columns in the order in which they were asked for. Empty rows are left out. */
export interface Columns {
  rows: number;
  /** How many rows of empty cells stood between the others. Each may have been a step without values. */
  emptyRows?: number;
  numbers: Float64Array[];
  texts: string[][];
  copies: Column[];
  /** For each of `numbers`, whether it turned out to be text. */
  words: boolean[];
  decimal: "point" | "comma";
  /** The file with these columns' values in their gaps, and every other row byte for byte. */
  filledText?(values: Map<number, Float64Array>): Uint8Array;
  /** The file and line of a row, to start a message with. */
  place(row: number): string;
}

/** A table of any format whose header has been read. */
export interface Table {
  /** The file as messages name it. */
  file: string;
  names: string[];
  style: Reading & NumberStyle;
  /** Set where a text file will be written again as such, so that its cells need no copies. */
  rewritten?: boolean;
  /** Whether a column begins with a date. */
  isDated(column: number): boolean;
  read(selection: Selection): Promise<Columns>;
}

/** Typed columns, as a library reads them or a caller holds them. */
export interface Columnar {
  names: string[];
  types: (ColumnType | undefined)[];
  rows: number;
  /** A column's cells, in consecutive pieces. */
  column(at: number): Promise<ArrayLike<unknown>[]>;
}
