import type { Sorted } from "../sort-order.ts";

/**
 * The nested predictions of a threshold grid. Step 0 predicts the fewest points, and each step adds some.
 * A metric reads `steps` once and gets its value at every threshold, so no threshold costs a pass.
 */
export interface Sweep {
  /** How many distinct predictions there are. */
  size: number;
  /** For each point, the first step that predicts it, or `size` if none does. */
  steps: Uint16Array;
  /** For each step, how many points it predicts. */
  predicted: Int32Array;
  thresholds: Float64Array;
  /** For each threshold, its step. */
  stepOf: Uint16Array;
}

/** Precision, recall and F at each step of a sweep. NaN is undefined. */
export interface Curve {
  precision: Float64Array;
  recall: Float64Array;
  f: Float64Array;
}

/** When a score is predicted: `>=` or `>` the threshold, or `>` it once rounded to binary32. */
export type Rule = "from" | "above" | "above-single";

/** Buckets every point by the first threshold that predicts it. O(n + m log n) for m thresholds. */
export function sweep({ values, order }: Sorted, thresholds: Float64Array, rule: Rule): Sweep {
  const counts = new Int32Array(thresholds.length);
  for (let k = 0; k < counts.length; k++) counts[k] = countPredicted(values, thresholds[k], rule);
  const predicted = distinct(counts);
  const stepOf = new Uint16Array(counts.length);
  // Grids are monotone but for rounding, so the step moves little from one threshold to the next.
  for (let k = 0, step = 0; k < counts.length; k++) {
    while (predicted[step] < counts[k]) step++;
    while (predicted[step] > counts[k]) step--;
    stepOf[k] = step;
  }
  return { size: predicted.length, steps: assignSteps(order, predicted), predicted, thresholds, stepOf };
}

function countPredicted(values: Float64Array, threshold: number, rule: Rule): number {
  const inclusive = rule === "from";
  const single = rule === "above-single";
  let low = 0;
  for (let high = values.length; low < high; ) {
    const middle = (low + high) >>> 1;
    const value = single ? Math.fround(values[middle]) : values[middle];
    if (value > threshold || (inclusive && value === threshold)) high = middle;
    else low = middle + 1;
  }
  return values.length - low;
}

function distinct(counts: Int32Array): Int32Array {
  const sorted = counts.slice().sort();
  let size = 1;
  for (let k = 1; k < sorted.length; k++) if (sorted[k] !== sorted[size - 1]) sorted[size++] = sorted[k];
  return sorted.subarray(0, size);
}

function assignSteps(order: Int32Array, predicted: Int32Array): Uint16Array {
  const steps = new Uint16Array(order.length);
  let rank = order.length - 1;
  for (let step = 0; step <= predicted.length; step++) {
    const stop = step < predicted.length ? order.length - predicted[step] : 0;
    for (; rank >= stop; rank--) steps[order[rank]] = step;
  }
  return steps;
}

/** Room for one change a step, and for the changes of points that are never predicted. */
export function changesOver({ size }: Sweep): Float64Array {
  return new Float64Array(size + 1);
}

/** Turns changes into running totals, in place. */
export function accumulate(changes: Float64Array): Float64Array {
  for (let step = 1; step < changes.length; step++) changes[step] += changes[step - 1];
  return changes;
}

/** The first step that predicts any point of `from..to`; `size` for an empty range. */
export function firstStep({ steps, size }: Sweep, from: number, to: number): number {
  let first = size;
  for (let i = from; i <= to; i++) if (steps[i] < first) first = steps[i];
  return first;
}

export function emptyCurve({ size }: Sweep): Curve {
  return { precision: new Float64Array(size), recall: new Float64Array(size), f: new Float64Array(size) };
}

/** The harmonic mean, with upstream's guard in the denominator. */
export function harmonic(precision: number, recall: number, epsilon: number): number {
  return (2 * precision * recall) / (precision + recall + epsilon);
}

/** A share from running totals, which rounding can leave a hair outside 0 to 1. Zero of nothing is 0. */
export function share(part: number, whole: number): number {
  return whole === 0 ? 0 : Math.min(1, Math.max(0, part / whole));
}

/** The one step of scores that are already a 0/1 prediction. */
export function predictionSweep(sorted: Sorted): Sweep {
  return sweep(sorted, Float64Array.of(0.5), "above");
}

/** The mean of the values that are defined; NaN if none is. */
export function meanOf(values: ArrayLike<number>): number {
  let sum = 0;
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) continue;
    sum += values[i];
    count++;
  }
  return sum / count;
}
