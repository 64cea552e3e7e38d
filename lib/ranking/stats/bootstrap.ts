import { below, type Random } from "../../system/random.ts";

/** A multiple of four, which is how many `resampledSums` works on at once. */
export const RESAMPLES = 1000;

/**
 * For each column, its sum in each of `RESAMPLES` draws with replacement of the positions `from` up to `to`.
 * All columns share the draws, which pairs them. O(resamples · columns · positions).
 */
export function resampledSums(columns: Float64Array[], from: number, to: number, random: Random): Float64Array[] {
  const size = to - from;
  const sums = columns.map(() => new Float64Array(RESAMPLES));
  // How often each position is drawn, for four resamples side by side.
  const counts = new Float64Array(4 * size);
  for (let resample = 0; resample < RESAMPLES; resample += 4) {
    counts.fill(0);
    for (let lane = 0; lane < 4; lane++)
      for (let draw = 0; draw < size; draw++) counts[4 * below(random, size) + lane]++;
    for (let at = 0; at < columns.length; at += 2) {
      const next = Math.min(at + 1, columns.length - 1);
      weigh(counts, from, columns[at], columns[next], sums[at], sums[next], resample);
    }
  }
  return sums;
}

/** Two columns against four resamples: eight sums that stay in registers, where one at a time waits on memory. */
function weigh(
  counts: Float64Array,
  from: number,
  first: Float64Array,
  second: Float64Array,
  firstSums: Float64Array,
  secondSums: Float64Array,
  resample: number,
): void {
  let a0 = 0;
  let a1 = 0;
  let a2 = 0;
  let a3 = 0;
  let b0 = 0;
  let b1 = 0;
  let b2 = 0;
  let b3 = 0;
  for (let at = 0, unit = from; at < counts.length; at += 4, unit++) {
    const a = first[unit];
    const b = second[unit];
    const c0 = counts[at];
    const c1 = counts[at + 1];
    const c2 = counts[at + 2];
    const c3 = counts[at + 3];
    a0 += c0 * a;
    a1 += c1 * a;
    a2 += c2 * a;
    a3 += c3 * a;
    b0 += c0 * b;
    b1 += c1 * b;
    b2 += c2 * b;
    b3 += c3 * b;
  }
  firstSums[resample] = a0;
  firstSums[resample + 1] = a1;
  firstSums[resample + 2] = a2;
  firstSums[resample + 3] = a3;
  secondSums[resample] = b0;
  secondSums[resample + 1] = b1;
  secondSums[resample + 2] = b2;
  secondSums[resample + 3] = b3;
}

/** Quantiles of the values that are not NaN, interpolated as NumPy does by default. */
export function quantilesOf(values: Float64Array, shares: number[]): number[] | undefined {
  const sorted = values.slice().sort();
  const count = sorted.findLastIndex((value) => !Number.isNaN(value)) + 1;
  if (count === 0) return undefined;
  return shares.map((share) => {
    const place = share * (count - 1);
    const [low, high] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    return low + (high - low) * (place % 1);
  });
}
