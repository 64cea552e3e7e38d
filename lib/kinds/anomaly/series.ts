import { type Arrays, fromColumns, type NdArray, ndarray, sliceRows } from "../../data/arrays.ts";
import { inOrder } from "../../data/order.ts";
import { setting } from "../../data/reading.ts";
import { InputError } from "../../system/errors.ts";
import type { Loaded } from "../kind.ts";
import { trainingSteps } from "../own-data.ts";
import type { SeriesKeys } from "./spec.ts";

export interface Series {
  /** (steps, channels) */
  values: NdArray<Float64Array>;
  labels: Uint8Array;
  /** How many of the first steps are the training part. It may be none. */
  train: number;
}

export function toArrays({ values, labels, train }: Omit<Series, "labels"> & Partial<Series>): Arrays {
  return { values, ...(labels && { labels: ndarray(labels) }), train: ndarray(Int32Array.of(train)) };
}

export function toSeries({ values, labels, train }: Arrays): Series {
  if (!labels) {
    throw new InputError(
      'a dataset has no labels to score against; give it "label" or "windows", or use try, evolve or apply, which need none',
    );
  }
  return { values: values as NdArray<Float64Array>, labels: labels.data as Uint8Array, train: train.data[0] };
}

/** What a program learns from. Without a training part that is the series itself. */
export function trainingPart({ values, train }: Omit<Series, "labels">): NdArray<Float64Array> {
  return train > 0 ? sliceRows(values, 0, train) : values;
}

/** A copy in which each gap has the value before it, so that nothing comes from the future but a leading gap's. */
export function filledForward(column: Float64Array): Float64Array {
  let last = column.find((value) => !Number.isNaN(value)) ?? 0;
  return column.map((value) => {
    if (!Number.isNaN(value)) last = value;
    return last;
  });
}

/** A file's channels and labels, in time order. */
export interface Steps {
  file: string;
  names: string[];
  channels: Float64Array[];
  /** 0, 1 or NaN. */
  labels?: Float64Array;
  /** Each step's row in the file, unless that is its position. */
  rows?: Uint32Array;
  notes: string[];
  /** After the channels comes the column of labels. */
  place(row: number, column: number): string;
}

export const emptyRowsNote = (count?: number): string[] =>
  count ? [`empty rows between the steps were skipped: ${count}`] : [];

/** Treats the gaps as `missing` says. */
export function treatGaps(steps: Steps, missing: SeriesKeys["missing"]): Steps {
  const { file, names, channels, labels, rows, place } = steps;
  const { length } = channels[0];
  const dropped = new Uint8Array(length);
  let gaps = 0;
  [...channels, ...(labels ? [labels] : [])].forEach((column, at) => {
    const before = gaps;
    for (let step = 0; step < length; step++) {
      if (Number.isFinite(column[step])) continue;
      if (missing === "refuse" || !Number.isNaN(column[step]) || (column === labels && missing !== "drop")) {
        const advice = `set ${setting("missing", "fill")} to repeat the value before, "keep" to pass NaN on, or "drop" to leave the row out`;
        const fault = Number.isNaN(column[step]) ? `has no value; ${advice}` : "is infinite";
        throw new InputError(
          `${place(rows?.[step] ?? step, at)}  ${column === labels ? "the label is missing" : `"${names[at]}" ${fault}`}`,
        );
      }
      dropped[step] = 1;
      gaps++;
    }
    if (gaps - before === length)
      throw new InputError(`${file}: ${column === labels ? "the label" : `"${names[at]}"`} has no value in any row`);
  });
  const noted = (note: string) => ({ ...steps, notes: [...steps.notes, note] });
  if (gaps === 0) return steps;
  if (missing === "keep") return noted(`gaps were passed on as NaN: ${gaps}`);
  if (missing === "fill")
    return { ...noted(`gaps were filled with the value before them: ${gaps}`), channels: channels.map(filledForward) };
  const kept = new Uint32Array(length).map((_, step) => step).filter((step) => !dropped[step]);
  const lost = labels?.filter((label, step) => label === 1 && dropped[step]).length;
  const anomalous = lost ? `, and ${lost} of those are labelled anomalous` : "";
  return {
    ...noted(`rows with a missing value were dropped: ${length - kept.length} of ${length}${anomalous}`),
    channels: channels.map((column) => inOrder(column, kept)),
    labels: labels && inOrder(labels, kept),
    rows: rows ? kept.map((step) => rows[step]) : kept,
  };
}

/** Makes steps a case. `train` is a number of steps, or a share below 1. */
export function seriesFrom({ file, channels, labels, notes, rows }: Steps, train: number): Loaded {
  const { length } = channels[0];
  const steps = trainingSteps(train, length);
  if ((steps < 1 && train > 0) || steps >= length) {
    throw new InputError(
      `${file}: a training part of ${steps} steps does not fit a series of ${length}; both parts need a step`,
    );
  }
  return {
    data: toArrays({ values: fromColumns(channels), labels: labels && new Uint8Array(labels), train: steps }),
    notes,
    rows,
  };
}
