import { type Declaration, EVERY } from "./declaration.ts";
import { eventWorth, runWorth, type Worth } from "./overlaps.ts";
import {
  accumulate,
  type Curve,
  changesOver,
  emptyCurve,
  harmonic,
  type Steps,
  type Sweep,
  share,
  stepsType,
} from "./sweep.ts";
import type { Truth } from "./truth.ts";

export const TEMPORAL_METRICS: Declaration[] = [
  {
    id: "f1-t",
    title: "F1-T",
    summary: "The harmonic mean of temporal precision and recall.",
    differences: {
      "time-rcd":
        "At the best of 1500 quantiles, in single precision. After the last event only the first false alarm counts.",
      exact: EVERY,
    },
  },
  {
    id: "precision-t",
    title: "Precision-T",
    summary: "The covered share of predicted time, discounted where a run spans several events.",
  },
  {
    id: "recall-t",
    title: "Recall-T",
    summary: "The mean covered share of an event, discounted where several runs cover it.",
  },
];

const single = Math.fround;
const discounted: Worth = (length, covered, pieces) =>
  pieces === 1 ? covered : ((length - 1) / length) ** (pieces - 1) * covered;
const discountedShare: Worth = (length, covered, pieces) => discounted(length, covered, pieces) / length;

/** Temporal precision, recall and F1: a run counts by its covered length, discounted for each further piece. O(n). */
export function temporal(truth: Truth, sweep: Sweep): Curve {
  const precise = runWorth(truth, sweep, discounted, () => {});
  const recalled = eventWorth(truth, sweep, discountedShare);
  const { precision, recall, f } = emptyCurve(sweep);
  for (let step = 0; step < sweep.size; step++) {
    precision[step] = share(precise[step], sweep.predicted[step]);
    recall[step] = share(recalled[step], truth.starts.length);
    f[step] = harmonic(precision[step], recall[step], 0);
  }
  return { precision, recall, f };
}

/**
 * Time-RCD's temporal precision, recall and F1, in binary32. Of the predicted runs that start after
 * the last event, only the first counts against precision. O(n).
 */
export function timeRcdTemporal(truth: Truth, sweep: Sweep): Curve {
  const events = truth.starts.length;
  const lastEnd = events === 0 ? -1 : truth.ends[events - 1];
  const counted = changesOver(sweep);
  const firstLate = changesOver(sweep);
  // For each step, a step at or after it that may still lack a first late run.
  const open = new (stepsType(sweep.size))(sweep.size + 1);
  for (let step = 0; step < open.length; step++) open[step] = step;
  const precise = runWorth(truth, sweep, discounted, (from, to, born, dies) => {
    if (from <= lastEnd) {
      counted[born] += to - from + 1;
      counted[dies] -= to - from + 1;
      return;
    }
    for (let step = nextOpen(open, born); step < dies; step = nextOpen(open, step)) {
      firstLate[step] = to - from + 1;
      open[step] = step + 1;
    }
  });
  accumulate(counted);
  const recalled = eventWorth(truth, sweep, discountedShare);
  const { precision, recall, f } = emptyCurve(sweep);
  for (let step = 0; step < sweep.size; step++) {
    const nothingToFind = events === 0 && sweep.predicted[step] === 0;
    const p = nothingToFind ? 1 : single(share(precise[step], counted[step] + firstLate[step]));
    // Upstream reports a recall of 1 whenever nothing is found.
    const r = recalled[step] === 0 ? 1 : single(share(recalled[step], events));
    precision[step] = p;
    recall[step] = r;
    f[step] = single(single(2 * p * r) / single(p + r));
  }
  return { precision, recall, f };
}

function nextOpen(open: Steps, from: number): number {
  let step = from;
  while (open[step] !== step) {
    open[step] = open[open[step]];
    step = open[step];
  }
  return step;
}
