import { extent, quantileSorted } from "simple-statistics";
import type { Interval } from "../ranking/standings.ts";

/**
 * The range that a column is drawn on. It ends at Tukey's fence on the bad side, since one diverged
 * method would otherwise press all the others into a point. The good side is never cut.
 */
export function rangeOf(values: number[], better: "higher" | "lower", fence = 3): Interval {
  if (values.length === 0) return [0, 1];
  const [least, most] = extent(values);
  const sorted = values.toSorted((a, b) => a - b);
  const [lower, upper] = [0.25, 0.75].map((p) => quantileSorted(sorted, p));
  const reach = fence * (upper - lower) || Number.POSITIVE_INFINITY;
  return better === "higher" ? [Math.max(least, lower - reach), most] : [least, Math.min(most, upper + reach)];
}

/** Where a value lies in a range, from 0 to 100. */
export function percentIn([low, high]: Interval, value: number): number {
  return high === low ? 50 : Math.round(Math.min(1, Math.max(0, (value - low) / (high - low))) * 1000) / 10;
}

/** The style of a `.span`: a dot for the value and a bar for its interval. Nothing where it is off the scale. */
export function spanStyle(range: Interval, value?: number | null, interval?: Interval): string | undefined {
  if (typeof value !== "number" || value < range[0] || value > range[1]) return undefined;
  const bar = interval ? `;--low:${percentIn(range, interval[0])}%;--high:${percentIn(range, interval[1])}%` : "";
  return `--at:${percentIn(range, value)}%${bar}`;
}

export const isNumber = (value: unknown): value is number => typeof value === "number";
