import { median } from "simple-statistics";

/** The median absolute error of the filled cells. */
export function myMetric(truth: number[], output: number[]): number {
  // Both have one value for each scored cell.
  return truth.length > 0 ? median(output.map((value, at) => Math.abs(value - truth[at]))) : Number.NaN;
}
