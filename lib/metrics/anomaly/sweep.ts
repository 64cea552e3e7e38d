import type { Ranking } from "../ranking.ts";
import { scratch } from "../scratch.ts";

/**
 * The nested predictions of a threshold grid. Step 0 predicts the fewest points, and each step adds some.
 * A metric reads `steps` once and gets its value at every threshold, so no threshold costs a pass.
 */
export interface Sweep {
  /** How many distinct predictions there are. */
  size: number;
  /** For each point, the first step that predicts it, or `size` if none does. */
  steps: Steps;
  /** For each step, how many points it predicts. */
  predicted: Int32Array;
  thresholds: Float64Array;
  /** For each threshold, its step. */
  stepOf: Steps;
}

/** Numbers of steps. Sixteen bits are faster, and enough for every benchmark's grid. */
export type Steps = Uint16Array | Uint32Array;
export const stepsType = (size: number) => (size < 2 ** 16 ? Uint16Array : Uint32Array) as Uint16ArrayConstructor;

/** Precision, recall and F at each step of a sweep. NaN is undefined. */
export interface Curve {
  precision: Float64Array;
  recall: Float64Array;
  f: Float64Array;
}

/** When a score is predicted: `>=` or `>` the threshold. */
export type Rule = "from" | "above";

/** The points from..to, inclusive. */
export type Span = [from: number, to: number];

/**
 * Buckets every point by the first threshold that predicts it. O(n + m) for m thresholds.
 * With `spans`, only the points in those have a step, and the rest of `steps` must not be read.
 */
export function sweep(ranking: Ranking, thresholds: Float64Array, rule: Rule, spans?: Span[]): Sweep {
  const counts = ranking.countsAbove(thresholds, rule === "from");
  const predicted = distinct(counts);
  const stepOf = new (stepsType(predicted.length))(counts.length);
  // Grids are monotone but for rounding, so the step moves little from one threshold to the next.
  for (let k = 0, step = 0; k < counts.length; k++) {
    while (predicted[step] < counts[k]) step++;
    while (predicted[step] > counts[k]) step--;
    stepOf[k] = step;
  }
  return { size: predicted.length, steps: assignSteps(ranking, predicted, spans), predicted, thresholds, stepOf };
}

function distinct(counts: Int32Array): Int32Array {
  const sorted = counts.slice().sort();
  let size = 1;
  for (let k = 1; k < sorted.length; k++) if (sorted[k] !== sorted[size - 1]) sorted[size++] = sorted[k];
  return sorted.subarray(0, size);
}

/** Whole buckets take one step. Only those that a threshold cuts, which counting has opened, are looked into. */
function assignSteps(ranking: Ranking, predicted: Int32Array, spans: Span[] = [[0, ranking.scores.length - 1]]): Steps {
  const { starts, bucketOf } = ranking;
  const n = bucketOf.length;
  const byBucket = scratch(stepsType(predicted.length), starts.length - 1);
  const cut: number[] = [];
  let end = byBucket.length;
  for (let step = predicted[0] === 0 ? 1 : 0; step < predicted.length; step++) {
    const count = predicted[step];
    const bucket = ranking.bucketAt(n - count);
    byBucket.fill(step, bucket, end);
    if (starts[bucket] < n - count && bucket !== cut[cut.length - 1]) cut.push(bucket);
    end = bucket;
  }
  byBucket.fill(predicted.length, 0, end);
  const steps = scratch(stepsType(predicted.length), n);
  for (const [from, to] of spans) lookUp(byBucket, bucketOf, steps, from, to + 1);
  for (const bucket of cut) {
    const offset = ranking.places[bucket] - starts[bucket];
    for (let rank = starts[bucket + 1] - 1, step = byBucket[bucket]; rank >= starts[bucket]; rank--) {
      while (step < predicted.length && predicted[step] < n - rank) step++;
      steps[ranking.order[offset + rank]] = step;
    }
  }
  return steps;
}

function lookUp(byBucket: Steps, bucketOf: Int32Array, steps: Steps, from: number, end: number): void {
  // Four at a time is twice as fast: the loop's own checks cost more than its body.
  let i = from;
  for (; i + 3 < end; i += 4) {
    const a = byBucket[bucketOf[i]];
    const b = byBucket[bucketOf[i + 1]];
    const c = byBucket[bucketOf[i + 2]];
    const d = byBucket[bucketOf[i + 3]];
    steps[i] = a;
    steps[i + 1] = b;
    steps[i + 2] = c;
    steps[i + 3] = d;
  }
  for (; i < end; i++) steps[i] = byBucket[bucketOf[i]];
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
export function predictionSweep(ranking: Ranking): Sweep {
  return sweep(ranking, Float64Array.of(0.5), "above");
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
