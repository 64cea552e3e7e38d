// What every format of table gives its readers.

/** Which columns to read, by position. */
export interface Selection {
  /** An empty cell, `NA` or `null` is NaN; `true` and `false` are 1 and 0. */
  numbers?: number[];
  texts?: number[];
}

/** Columns in the order in which they were asked for. Empty rows are left out. */
export interface Columns {
  rows: number;
  /** How many rows of empty cells stood between the others. Each may have been a step without values. */
  emptyRows?: number;
  numbers: Float64Array[];
  texts: string[][];
  /** The file and line of a row, to start a message with. */
  place(row: number): string;
}

/** A delimited, Parquet or Arrow file whose header has been read. */
export interface Table {
  /** The file as messages name it. */
  file: string;
  names: string[];
  read(selection: Selection): Promise<Columns>;
}

/** A Parquet or Arrow file, as its library reads it. */
export interface Columnar {
  names: string[];
  rows: number;
  /** A column's cells, in consecutive pieces. */
  column(at: number): Promise<ArrayLike<unknown>[]>;
}
