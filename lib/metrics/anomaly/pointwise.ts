import { BEST_OF_EVEN, type Declaration, EVERY, TEN_RATIOS } from "./declaration.ts";
import { accumulate, type Curve, changesOver, emptyCurve, firstStep, harmonic, type Sweep, share } from "./sweep.ts";
import type { Truth } from "./truth.ts";

const POINTWISE_DIFFERENCES = {
  "tsb-ad": `${EVERY} Its denominator has 1e-5 added.`,
  "time-rcd":
    "At the best F1 of 1500 quantiles of the scores, found with the labels. Predicting every step is skipped.",
  tab: TEN_RATIOS,
  exact: EVERY,
};

const ADJUSTED_DIFFERENCES = {
  "tsb-ad": `${BEST_OF_EVEN} The first step is never adjusted.`,
  "time-rcd":
    "At the best PA-F1 of the quantiles from 70% to 99%, so anomalies rarer than 1% cannot be isolated. The first step is never adjusted.",
  tab: TEN_RATIOS,
  exact: EVERY,
};

export const POINTWISE_METRICS: Declaration[] = [
  {
    id: "f1",
    title: "F1",
    summary: "The harmonic mean of point-wise precision and recall.",
    aliases: ["Standard-F1"],
    differences: POINTWISE_DIFFERENCES,
  },
  {
    id: "precision",
    title: "Precision",
    summary: "The share of predicted points that are anomalous.",
    aliases: ["Standard-Precision"],
    differences: POINTWISE_DIFFERENCES,
  },
  {
    id: "recall",
    title: "Recall",
    summary: "The share of anomalous points that are predicted.",
    aliases: ["Standard-Recall"],
    differences: POINTWISE_DIFFERENCES,
  },
  {
    id: "pa-f1",
    title: "PA-F1",
    summary: "F1 after point adjustment: one predicted point marks its whole event as found.",
    differences: ADJUSTED_DIFFERENCES,
  },
  {
    id: "pa-precision",
    title: "PA-Precision",
    summary: "Precision after point adjustment.",
    differences: ADJUSTED_DIFFERENCES,
  },
  { id: "pa-recall", title: "PA-Recall", summary: "Recall after point adjustment.", differences: ADJUSTED_DIFFERENCES },
  {
    id: "event-f1",
    title: "Event-F1",
    summary: "The harmonic mean of point-wise precision and the share of events found.",
    aliases: ["Event-based-F1"],
    differences: { "tsb-ad": `${BEST_OF_EVEN} No event is found at the last step.`, exact: EVERY },
  },
];

/** A curve, with how many points each step predicts once any adjustment is made. */
export interface CountedCurve extends Curve {
  predicted: Float64Array;
}

/** How many anomalous points each step adds. O(A). */
export function newHits({ starts, ends }: Truth, sweep: Sweep): Float64Array {
  const hits = changesOver(sweep);
  const { steps } = sweep;
  for (let j = 0; j < starts.length; j++) for (let i = starts[j]; i <= ends[j]; i++) hits[steps[i]]++;
  return hits;
}

/** Point-wise precision, recall and F1. */
export function pointwise(truth: Truth, sweep: Sweep): CountedCurve {
  const hits = accumulate(newHits(truth, sweep));
  return countedCurve(truth, sweep, hits, hits);
}

/**
 * Point-adjusted precision, recall and F1: one predicted point finds its whole event.
 * With `adjustsFirst` false, as in TSB-AD and Time-RCD, index 0 counts only when it is itself predicted.
 */
export function pointAdjusted(truth: Truth, sweep: Sweep, adjustsFirst: boolean): CountedCurve {
  const { starts, ends } = truth;
  const adjusted = changesOver(sweep);
  for (let j = 0; j < starts.length; j++) {
    const apart = starts[j] === 0 && !adjustsFirst ? 1 : 0;
    adjusted[firstStep(sweep, starts[j], ends[j])] += ends[j] - starts[j] + 1 - apart;
    adjusted[sweep.steps[0]] += apart;
  }
  return countedCurve(truth, sweep, accumulate(newHits(truth, sweep)), accumulate(adjusted));
}

/** Event-based F1: point-wise precision against the share of events found. TSB-AD finds none at the last index. */
export function eventBased(truth: Truth, sweep: Sweep, findsAtLast = false): Curve {
  const { starts, ends, labels } = truth;
  const found = changesOver(sweep);
  const last = labels.length - (findsAtLast ? 1 : 2);
  for (let j = 0; j < starts.length; j++) found[firstStep(sweep, starts[j], Math.min(ends[j], last))]++;
  accumulate(found);
  const curve = pointwise(truth, sweep);
  for (let step = 0; step < sweep.size; step++) {
    curve.recall[step] = found[step] / starts.length;
    curve.f[step] = harmonic(curve.precision[step], curve.recall[step], 1e-15);
  }
  return curve;
}

function countedCurve(truth: Truth, sweep: Sweep, hits: Float64Array, credited: Float64Array): CountedCurve {
  const { precision, recall, f } = emptyCurve(sweep);
  const predicted = new Float64Array(sweep.size);
  for (let step = 0; step < sweep.size; step++) {
    predicted[step] = sweep.predicted[step] - hits[step] + credited[step];
    precision[step] = share(credited[step], predicted[step]);
    recall[step] = share(credited[step], truth.anomalous);
    f[step] = share(2 * credited[step], predicted[step] + truth.anomalous);
  }
  return { precision, recall, f, predicted };
}
