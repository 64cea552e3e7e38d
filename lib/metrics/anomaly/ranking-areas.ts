import type { Ranking } from "../ranking.ts";
import { scratch } from "../scratch.ts";
import type { Declaration } from "./declaration.ts";
import { harmonic } from "./sweep.ts";
import { hasBothClasses, type Truth } from "./truth.ts";

export const RANKING_METRICS: Declaration[] = [
  { id: "auc-pr", title: "AUC-PR", summary: "Average precision over every distinct score." },
  {
    id: "auc-roc",
    title: "AUC-ROC",
    summary: "The share of (anomalous, normal) pairs in which the anomalous point scores higher; a tie counts half.",
  },
];

export interface RankingAreas {
  /** The share of (anomalous, normal) pairs in the right order, a tie counting half. NaN with one class. */
  roc: number;
  /** Average precision. */
  pr: number;
  /** The best F1 over every distinct score, with TSB-AD's 1e-5 in the denominator. */
  bestF1: number;
  bestThreshold: number;
}

/** The metrics that try every distinct score as a threshold. Only buckets with an anomalous point move them. O(n). */
export function rankingAreas(truth: Truth, ranking: Ranking): RankingAreas {
  const { labels, anomalous } = truth;
  const { starts, places, values, order } = ranking;
  const n = labels.length;
  let hits = 0;
  let pairs = 0;
  let pr = 0;
  let bestF1 = 0;
  let bestThreshold = Number.POSITIVE_INFINITY;
  const buckets = anomalousBuckets(truth, ranking);
  ranking.open(buckets);
  for (const bucket of buckets) {
    const offset = places[bucket] - starts[bucket];
    for (let rank = starts[bucket + 1] - 1; rank >= starts[bucket]; ) {
      const top = rank;
      const value = values[offset + rank];
      let found = 0;
      for (; rank >= starts[bucket] && values[offset + rank] === value; rank--) found += labels[order[offset + rank]];
      if (found === 0) continue;
      hits += found;
      const normalBelow = rank + 1 - (anomalous - hits);
      pairs += found * (normalBelow + (top - rank - found) / 2);
      const precision = hits / (n - 1 - rank);
      pr += found * precision;
      const f1 = harmonic(precision, hits / anomalous, 1e-5);
      if (f1 > bestF1) [bestF1, bestThreshold] = [f1, value];
    }
  }
  return {
    roc: hasBothClasses(truth) ? pairs / (anomalous * (n - anomalous)) : Number.NaN,
    pr: anomalous === 0 ? 0 : pr / anomalous,
    bestF1,
    bestThreshold,
  };
}

/** The buckets that hold an anomalous point, highest first. */
function anomalousBuckets({ starts, ends, anomalous }: Truth, ranking: Ranking): Int32Array {
  const marks = scratch(Uint8Array, ranking.places.length).fill(0);
  for (let j = 0; j < starts.length; j++) for (let i = starts[j]; i <= ends[j]; i++) marks[ranking.bucketOf[i]] = 1;
  const buckets = scratch(Int32Array, Math.min(anomalous, marks.length));
  let count = 0;
  for (let bucket = marks.length - 1; bucket >= 0; bucket--) if (marks[bucket]) buckets[count++] = bucket;
  return buckets.subarray(0, count);
}
