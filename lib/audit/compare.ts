/** A metric's value; null is undefined. */
export type Value = number | null;

/** How far apart two values are. It is infinite where only one of them is defined. */
export function gapBetween(got: Value, want: Value): number {
  if (got === want) return 0;
  if (got === null || want === null) return Number.POSITIVE_INFINITY;
  const gap = Math.abs(got - want);
  return Number.isNaN(gap) ? Number.POSITIVE_INFINITY : gap;
}

/** The gap for each 1 of the expected value, so that large values may differ in their last digits. */
export function relativeGap(got: Value, want: Value): number {
  return gapBetween(got, want) / (Number.isFinite(want) ? Math.max(1, Math.abs(want as number)) : 1);
}

export function agrees(got: Value, want: Value, tolerance: number): boolean {
  return relativeGap(got, want) <= tolerance;
}

/** The greatest of the gaps that have a size, or 0. Reports are JSON, which has no infinity. */
export function largestOf(gaps: number[]): number {
  return gaps.reduce((most, gap) => (Number.isFinite(gap) && gap > most ? gap : most), 0);
}
