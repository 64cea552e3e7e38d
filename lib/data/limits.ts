import { InputError } from "../system/errors.ts";

/** The most that one data file may hold, packed or unpacked. */
export const MOST_BYTES = 2 ** 31 - 1;
/** The most cells that may be read from one table: as float64 they just fit `MOST_BYTES`. */
export const MOST_CELLS = 250_000_000;
export const MOST_ROW_BYTES = 16 * 2 ** 20;
/** In one folder or zip. */
export const MOST_FILES = 200_000;
export const MOST_FOLDER_DEPTH = 20;

export function checkCells(file: string, rows: number, columns: number): void {
  if (rows * columns <= MOST_CELLS) return;
  throw new InputError(`${file}: ${rows} rows of ${columns} columns are over the limit of 250 million values a file`);
}
