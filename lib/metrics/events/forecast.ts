/** Rows of events, end to end: each event's gap from the one before it, and its mark. */
export interface Events {
  gaps: Float64Array;
  marks: Int32Array;
}

/** True and predicted events, position for position. Row i of both has `lengths[i]` events. */
export interface Forecast {
  numMarks: number;
  lengths: Int32Array;
  truth: Events;
  predicted: Events;
}

/** Gives one figure for the row from `from` up to `to`. */
export type RowScore = (from: number, to: number) => number;

/** Work grows with the square of the horizon, so it has a limit. */
export const LONGEST_HORIZON = 1000;
export const MOST_MARKS = 1_000_000;
/** Beyond this, a sum of squared gaps could overflow. */
export const LATEST_TIME = 1e100;

export function isMark(value: unknown, numMarks: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < numMarks;
}

export function isGap(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= LATEST_TIME;
}

/** A value that should have been a number, for a message. */
export function shownValue(value: unknown): string {
  if (value === undefined || value === null || Number.isNaN(value)) return "missing";
  if (typeof value === "object" || typeof value === "function") return "not a number";
  return typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : String(value);
}

export function markProblem(value: unknown, numMarks: number): string {
  return `is ${shownValue(value)}; with ${numMarks} marks it must be a whole number from 0 to ${numMarks - 1}`;
}

export function gapProblem(value: unknown): string {
  const unsorted = typeof value === "number" && value < 0;
  return `is ${shownValue(value)}${unsorted ? ", so the times are not sorted" : ""}; a gap is a number from 0 to ${LATEST_TIME}`;
}

export function longestOf(lengths: Int32Array): number {
  return lengths.reduce((a, b) => Math.max(a, b), 0);
}
