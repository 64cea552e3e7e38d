import { below, between, type Random } from "../../../system/random.ts";
import { cuts, roundings } from "../../audit-inputs.ts";

export interface Side {
  dt: number[][];
  marks: number[][];
}

/** The argument of `scoreEvents`. */
export interface Forecasts {
  numMarks: number;
  truth: Side;
  predicted: Side;
}

/** The same change to the truth and to the prediction. */
export function onBothSides(input: Forecasts, change: (side: Side) => Side): Forecasts {
  return { ...input, truth: change(input.truth), predicted: change(input.predicted) };
}

/** The same change to every table of gaps and of marks. */
export function onEveryTable(input: Forecasts, change: (rows: number[][]) => number[][]): Forecasts {
  return onBothSides(input, ({ dt, marks }) => ({ dt: change(dt), marks: change(marks) }));
}

export const mapCells = (rows: number[][], change: (cell: number) => number) => rows.map((row) => row.map(change));

/** Gaps on the scale of OTD's penalties or far from it, some of them 0, and marks of which some never occur. */
export function generate(random: Random, size: number): Forecasts {
  const horizon = 1 + below(random, Math.min(20, size));
  const numMarks = 1 + below(random, 8);
  const rate = [1, 1, 10, 0.1][below(random, 4)];
  const wait = () => -Math.log1p(-random()) / rate;
  const [zeros, right] = [[0.3][below(random, 4)] ?? 0, between(random, 0, 0.8)];
  const table = (cell: () => number) =>
    Array.from({ length: Math.ceil(size / horizon) }, () => Array.from({ length: horizon }, cell));
  const gap = () => (random() < zeros ? 0 : Number(wait().toFixed(4)));
  const marks = table(() => below(random, numMarks));
  const guessed = mapCells(marks, (mark) => (random() < right ? mark : below(random, numMarks)));
  return { numMarks, truth: { dt: table(gap), marks }, predicted: { dt: table(gap), marks: guessed } };
}

export function* simpler(input: Forecasts): Generator<Forecasts> {
  const { truth, predicted, numMarks } = input;
  for (const cut of cuts(truth.dt.length)) yield onEveryTable(input, cut);
  for (const cut of cuts(truth.dt[0].length)) yield onEveryTable(input, (rows) => rows.map(cut));
  const used = [...new Set([...truth.marks, ...predicted.marks].flat())].sort((a, b) => a - b);
  if (used.length < numMarks) {
    const renamed = onBothSides(input, ({ dt, marks }) => ({
      dt,
      marks: mapCells(marks, (mark) => used.indexOf(mark)),
    }));
    yield { ...renamed, numMarks: numMarks - 1 };
  }
  for (const round of roundings([...truth.dt, ...predicted.dt].flat()))
    yield onBothSides(input, ({ dt, marks }) => ({ dt: mapCells(dt, round), marks }));
}

/** Each sequence as an input of its own. */
export function sequencesOf(input: Forecasts): Forecasts[] {
  return input.truth.dt.map((_, row) => onEveryTable(input, (rows) => [rows[row]]));
}
