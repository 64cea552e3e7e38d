import { BEST_OF_EVEN, type Declaration, EVERY, TEN_RATIOS } from "./declaration.ts";
import { eventWorth, runWorth, type Worth } from "./overlaps.ts";
import { accumulate, type Curve, changesOver, emptyCurve, harmonic, type Sweep, share } from "./sweep.ts";
import type { Truth } from "./truth.ts";

export const RANGE_METRICS: Declaration[] = [
  {
    id: "range-f1",
    title: "Range-F1",
    summary: "The harmonic mean of range precision and range recall.",
    aliases: ["R-based-F1"],
    differences: { "tsb-ad": `${BEST_OF_EVEN} Predicting every step scores 0.`, tab: TEN_RATIOS, exact: EVERY },
  },
  {
    id: "range-precision",
    title: "Range-Precision",
    summary: "The mean share of a predicted run that events cover, divided by how many it touches.",
  },
  {
    id: "range-recall",
    title: "Range-Recall",
    summary: "For each event, 0.2 for being found plus 0.8 times its covered share, divided by the runs that cover it.",
  },
];

const overlap: Worth = (length, covered, pieces) => covered / length / pieces;
const existenceAndOverlap: Worth = (length, covered, pieces) => 0.2 + 0.8 * overlap(length, covered, pieces);

/**
 * Range-based precision, recall and F1 (Tatbul et al. 2018), with flat bias, reciprocal cardinality,
 * and a fifth of recall for finding an event at all. O(n).
 */
export function rangeBased(truth: Truth, sweep: Sweep): Curve {
  const runs = changesOver(sweep);
  const precise = runWorth(truth, sweep, overlap, (_from, _to, born, dies) => {
    runs[born]++;
    runs[dies]--;
  });
  accumulate(runs);
  const recalled = eventWorth(truth, sweep, existenceAndOverlap);
  const { precision, recall, f } = emptyCurve(sweep);
  for (let step = 0; step < sweep.size; step++) {
    precision[step] = share(precise[step], runs[step]);
    recall[step] = share(recalled[step], truth.starts.length);
    f[step] = recall[step] === 0 ? 0 : harmonic(precision[step], recall[step], 0);
  }
  return { precision, recall, f };
}
