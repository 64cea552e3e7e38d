import type { Metric } from "../metric.ts";

/** An anomaly metric, beside its formula. It runs from 0 to 1, higher is better, and the conventions say which report it. */
export type Declaration = Pick<Metric, "id" | "title" | "summary" | "aliases" | "differences">;

// How conventions choose thresholds, for `differences`.
export const BEST_OF_EVEN =
  "The best of 100 thresholds evenly spaced in score, found with the labels. One outlying score wastes most of them.";
export const TEN_RATIOS = "No search: the mean over ten thresholds, which flag from 0.1% to 25% of the scores.";
export const EVERY = "The best over every distinct score as the threshold, found with the labels.";
