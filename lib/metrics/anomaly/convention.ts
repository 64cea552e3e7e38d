import type { Ranking } from "../ranking.ts";
import { rankingAreas } from "./ranking-areas.ts";
import type { Curve, Sweep } from "./sweep.ts";
import type { Truth } from "./truth.ts";

export interface Input {
  truth: Truth;
  ranking: Ranking;
  /** NaN when none was given; the measures that read it say so in `needsWindow`. */
  window: number;
  vusThresholds?: number;
  trainScores?: Float64Array;
}

/** Values in the order of the measure's ids, NaN for undefined, and the thresholds that gave them. */
export interface MetricValues {
  values: number[];
  thresholds?: number[];
}

/** Metrics that come out of one computation. */
export interface Measure {
  ids: string[];
  needsWindow?: boolean;
  compute(input: Input): MetricValues;
}

/** One benchmark's exact behaviour, defects included. */
export interface Convention {
  upstream: string;
  measures: Measure[];
  /** For scores that are one 0/1 prediction, where the benchmark takes such a thing. */
  fixedMeasures?: Measure[];
}

/** Remembers the result for an input, so that measures share the work. */
export function shared<T>(compute: (input: Input) => T): (input: Input) => T {
  const results = new WeakMap<Input, T>();
  return (input) => {
    if (!results.has(input)) results.set(input, compute(input));
    return results.get(input) as T;
  };
}

export const areasOf = shared(({ truth, ranking }) => rankingAreas(truth, ranking));

/** The same in every convention. */
export const areas: Measure = {
  ids: ["auc-roc", "auc-pr"],
  compute: (input) => ({ values: [areasOf(input).roc, areasOf(input).pr] }),
};

/** F, precision and recall at the threshold with the greatest F. An undefined F never wins over a defined one. */
export function atBest(curve: Curve, sweep: Sweep, tie: "first" | "last" = "first"): MetricValues {
  const { stepOf } = sweep;
  let best = 0;
  for (let k = 1; k < stepOf.length; k++) {
    const f = curve.f[stepOf[k]];
    const top = curve.f[stepOf[best]];
    if (f > top || Number.isNaN(top) || (tie === "last" && f === top)) best = k;
  }
  const step = stepOf[best];
  return { values: [curve.f[step], curve.precision[step], curve.recall[step]], thresholds: [sweep.thresholds[best]] };
}

/** Makes a curve undefined at the steps where labels and prediction together hold only one value. */
export function needingTwoValues(curve: Curve, { labels, anomalous }: Truth, predicted: ArrayLike<number>): Curve {
  for (let step = 0; step < curve.f.length; step++) {
    if (predicted[step] !== anomalous || (anomalous > 0 && anomalous < labels.length)) continue;
    curve.f[step] = curve.precision[step] = curve.recall[step] = Number.NaN;
  }
  return curve;
}
