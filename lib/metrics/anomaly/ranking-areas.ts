import type { Sorted } from "../sort-order.ts";
import { harmonic } from "./sweep.ts";
import { hasBothClasses, type Truth } from "./truth.ts";

export interface RankingAreas {
  /** The share of (anomalous, normal) pairs in the right order, a tie counting half. NaN with one class. */
  roc: number;
  /** Average precision. */
  pr: number;
  /** The best F1 over every distinct score, with TSB-AD's 1e-5 in the denominator. */
  bestF1: number;
  bestThreshold: number;
}

/** The metrics that try every distinct score as a threshold, in one walk down the sorted scores. O(n). */
export function rankingAreas(truth: Truth, { values, order }: Sorted): RankingAreas {
  const { labels, anomalous } = truth;
  const n = labels.length;
  let hits = 0;
  let pairs = 0;
  let pr = 0;
  let bestF1 = 0;
  let bestThreshold = values[n - 1];
  for (let rank = n - 1; rank >= 0 && hits < anomalous; ) {
    const top = rank;
    const value = values[rank];
    let found = 0;
    for (; rank >= 0 && values[rank] === value; rank--) found += labels[order[rank]];
    if (found === 0) continue;
    hits += found;
    const normalBelow = rank + 1 - (anomalous - hits);
    pairs += found * (normalBelow + (top - rank - found) / 2);
    const precision = hits / (n - 1 - rank);
    pr += found * precision;
    const f1 = harmonic(precision, hits / anomalous, 1e-5);
    if (f1 > bestF1) {
      bestF1 = f1;
      bestThreshold = value;
    }
  }
  return {
    roc: hasBothClasses(truth) ? pairs / (anomalous * (n - anomalous)) : Number.NaN,
    pr: anomalous === 0 ? 0 : pr / anomalous,
    bestF1,
    bestThreshold,
  };
}
