import { type Arrays, fromColumns, type NdArray, ndarray } from "../../data/arrays.ts";
import type { Columns } from "../../data/formats/columns.ts";
import { InputError } from "../../system/errors.ts";
import type { Loaded } from "../kind.ts";
import { trainingSteps } from "../own-data.ts";

export interface Series {
  /** (steps, channels) */
  values: NdArray<Float64Array>;
  labels: Uint8Array;
  /** How many of the first steps are the training part. */
  train: number;
}

export function toArrays({ values, labels, train }: Series): Arrays {
  return { values, labels: ndarray(labels), train: ndarray(Int32Array.of(train)) };
}

export function toSeries({ values, labels, train }: Arrays): Series {
  return { values: values as NdArray<Float64Array>, labels: labels.data as Uint8Array, train: train.data[0] };
}

/** Labels as 0 and 1, or an error that names the first row with anything else. */
export function checkedLabels(column: Float64Array, place: Columns["place"]): Uint8Array {
  for (let row = 0; row < column.length; row++) {
    if (column[row] === 0 || column[row] === 1) continue;
    throw new InputError(
      `${place(row)}  the label is ${Number.isNaN(column[row]) ? "missing" : column[row]}; labels must be 0 or 1`,
    );
  }
  return new Uint8Array(column);
}

/** The channels of a file and then its labels. */
export interface SeriesColumns {
  file: string;
  names: string[];
  columns: Float64Array[];
  emptyRows?: number;
  place(row: number, column: number): string;
}

/** Checks a file's columns and makes them a case. `train` is a number of steps, or a share below 1. */
export function seriesFrom(source: SeriesColumns, train: number, missing: "refuse" | "drop"): Loaded {
  const { file, names, place } = source;
  let { columns } = source;
  if (columns.length < 2) throw new InputError(`${file}: a series needs a column of values beside its labels`);
  const rows = columns[0].length;
  if (rows === 0) throw new InputError(`${file}: no rows under the header`);
  const dropped = new Uint8Array(rows);
  columns.forEach((column, at) => {
    for (let row = 0; row < rows; row++) {
      if (Number.isFinite(column[row])) continue;
      if (!Number.isNaN(column[row])) throw new InputError(`${place(row, at)}  "${names[at]}" is infinite`);
      if (missing === "refuse")
        throw new InputError(
          `${place(row, at)}  "${names[at]}" has no value; fill it in, or set "missing: drop" on the dataset`,
        );
      dropped[row] = 1;
    }
  });
  const notes = source.emptyRows ? [`empty rows between the steps were skipped: ${source.emptyRows}`] : [];
  let rowOf = (kept: number) => kept;
  if (dropped.includes(1)) {
    const kept = new Uint32Array(rows).map((_, row) => row).filter((row) => !dropped[row]);
    notes.push(`rows with a missing value were dropped: ${rows - kept.length} of ${rows}`);
    columns = columns.map((column) => new Float64Array(kept.length).map((_, at) => column[kept[at]]));
    rowOf = (at) => kept[at];
  }
  const last = columns.length - 1;
  const labels = checkedLabels(columns[last], (row) => place(rowOf(row), last));
  const steps = trainingSteps(train, labels.length);
  if (steps < 1 || steps >= labels.length) {
    throw new InputError(
      `${file}: a training part of ${steps} steps does not fit a series of ${labels.length}; both parts need a step`,
    );
  }
  return { data: toArrays({ values: fromColumns(columns.slice(0, last)), labels, train: steps }), notes };
}
