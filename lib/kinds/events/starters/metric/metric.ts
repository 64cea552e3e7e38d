import { mean } from "simple-statistics";

// Gaps and marks, each [sequence][event], or flat for next events.
type Events = [gaps: number[][], marks: number[][]];

/** The mean absolute error of the gaps between events. */
export function myMetric(truth: Events, output: Events): number {
  const [trueGaps, gaps] = [truth[0].flat(), output[0].flat()];
  return mean(gaps.map((gap, at) => Math.abs(gap - trueGaps[at])));
}
