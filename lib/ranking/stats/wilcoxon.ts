import { normalTail } from "./distributions.ts";
import { midRanks } from "./ranks.ts";

/** SciPy's limits for an exact p-value, without and with ties or zeros. */
const MOST_EXACT = { distinct: 50, tied: 13 };

/**
 * The two-sided p-value of Wilcoxon's signed-rank test, as `scipy.stats.wilcoxon` gives it by default.
 * Zeros are dropped, and with nothing else it is 1. O(n log n).
 *
 * @example wilcoxon(Float64Array.of(1, 2, 3, 4, 5)) // 0.0625
 */
export function wilcoxon(differences: Float64Array): number {
  const signed = new Float64Array(differences.length);
  const sizes = new Float64Array(differences.length);
  let n = 0;
  for (const difference of differences) {
    if (difference === 0) continue;
    signed[n] = difference;
    sizes[n++] = Math.abs(difference);
  }
  if (n === 0) return 1;
  const { ranks, ties } = midRanks(sizes.subarray(0, n));
  let positive = 0;
  for (let at = 0; at < n; at++) if (signed[at] > 0) positive += ranks[at];
  const middle = (n * (n + 1)) / 4;
  const distance = Math.abs(positive - middle);
  if (differences.length <= MOST_EXACT[ties === 0 && n === differences.length ? "distinct" : "tied"])
    return Math.min(1, 2 * chanceOfAtMost(middle - distance, ranks));
  return 2 * normalTail(distance / Math.sqrt((n * (n + 1) * (2 * n + 1) - ties / 2) / 24));
}

/** The chance that ranks kept by the toss of a coin sum to at most `limit`. Ranks are counted in halves. */
function chanceOfAtMost(limit: number, ranks: Float64Array): number {
  const ways = new Float64Array(2 * limit + 1);
  ways[0] = 1;
  for (const rank of ranks) for (let sum = 2 * limit; sum >= 2 * rank; sum--) ways[sum] += ways[sum - 2 * rank];
  return ways.reduce((a, b) => a + b) / 2 ** ranks.length;
}

/**
 * Holm's correction of p-values for being tested together.
 *
 * @example holm([0.04, 0.01, 0.03]) // [0.06, 0.03, 0.06]
 */
export function holm(pValues: number[]): number[] {
  const adjusted = [...pValues];
  let highest = 0;
  for (const [step, at] of [...pValues.keys()].sort((a, b) => pValues[a] - pValues[b]).entries()) {
    highest = Math.max(highest, Math.min(1, (pValues.length - step) * pValues[at]));
    adjusted[at] = highest;
  }
  return adjusted;
}
