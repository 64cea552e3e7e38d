import { chiSquaredTail, normalRange95 } from "./distributions.ts";
import { midRanks } from "./ranks.ts";

export interface Friedman {
  meanRanks: number[];
  /** The number of contests that every method has a figure for. */
  count: number;
  /** With three methods and two contests, unless all figures tie. */
  test?: { statistic: number; p: number; criticalDifference: number };
}

/**
 * Mean ranks, Friedman's test with the correction for ties, and Nemenyi's critical difference at 5% (Demšar 2006).
 * `methods` has a figure for each contest; a contest where any is NaN is left out.
 */
export function friedman(methods: Float64Array[], better: "higher" | "lower"): Friedman {
  const k = methods.length;
  const sign = better === "higher" ? -1 : 1;
  const sums = new Array<number>(k).fill(0);
  const contest = new Float64Array(k);
  let count = 0;
  let tied = 0;
  for (let at = 0; at < methods[0].length; at++) {
    for (let method = 0; method < k; method++) contest[method] = sign * methods[method][at];
    if (contest.includes(Number.NaN)) continue;
    const { ranks, ties } = midRanks(contest);
    for (let method = 0; method < k; method++) sums[method] += ranks[method];
    tied += ties;
    count++;
  }
  const meanRanks = sums.map((sum) => sum / count);
  const untied = 1 - tied / (count * (k ** 3 - k));
  if (k < 3 || count < 2 || untied === 0) return { meanRanks, count };
  const variance = (k * (k + 1)) / (12 * count);
  const statistic = meanRanks.reduce((sum, rank) => sum + (rank - (k + 1) / 2) ** 2, 0) / variance / untied;
  const criticalDifference = normalRange95(k) * Math.sqrt(variance);
  return { meanRanks, count, test: { statistic, p: chiSquaredTail(statistic, k - 1), criticalDifference } };
}
