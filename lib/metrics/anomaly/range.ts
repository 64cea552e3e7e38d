import { eventWorth, runWorth, type Worth } from "./overlaps.ts";
import { accumulate, type Curve, changesOver, emptyCurve, harmonic, type Sweep, share } from "./sweep.ts";
import type { Truth } from "./truth.ts";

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
