import type { Ranking } from "../ranking.ts";

// Threshold grids. The order of operations is upstream's and must stay:
// one unit in the last place can move a point across a threshold.

const f = Math.fround;

/** TAB's anomaly ratios, in percent. */
export const RATIOS = [0.1, 0.5, 1, 2, 3, 5, 10, 15, 20, 25];

function grid(size: number, threshold: (k: number) => number): Float64Array {
  const thresholds = new Float64Array(size);
  for (let k = 0; k < size; k++) thresholds[k] = threshold(k);
  return thresholds;
}

/** Element `k` of NumPy's `linspace(from, to, size)`. */
function even(from: number, to: number, size: number, k: number): number {
  return k === size - 1 ? to : k * ((to - from) / (size - 1)) + from;
}

/** A grid between the scores at two ranks: the floor of each position, and the rank that `upper` gives. */
function between(
  ranking: Ranking,
  positions: Float64Array,
  upper: (position: number) => number,
  mix: (low: number, high: number, share: number) => number,
): Float64Array {
  const ranks = new Int32Array(2 * positions.length);
  for (let k = 0; k < positions.length; k++) {
    ranks[2 * k] = positions[k];
    ranks[2 * k + 1] = upper(positions[k]);
  }
  const ends = ranking.valuesAt(ranks);
  return grid(positions.length, (k) => mix(ends[2 * k], ends[2 * k + 1], positions[k] - ranks[2 * k]));
}

/** NumPy's linear quantiles, to the bit. */
function quantiles(ranking: Ranking, size: number, level: (k: number) => number): Float64Array {
  const last = ranking.scores.length - 1;
  return between(
    ranking,
    grid(size, (k) => last * level(k)),
    (position) => Math.min(Math.floor(position) + 1, last),
    (low, high, share) => (share < 0.5 ? low + (high - low) * share : high - (high - low) * (1 - share)),
  );
}

/** RANK: the scores at even ranks, highest first. Every benchmark takes 250. */
export function rankGrid(ranking: Ranking, size = 250): Float64Array {
  const last = ranking.scores.length - 1;
  return ranking.valuesAt(new Int32Array(size).map((_, k) => last - Math.floor(even(0, last, size, k))));
}

/** VALUE: 100 even values from the least score to the greatest. */
export function valueGrid(ranking: Ranking): Float64Array {
  const [least, greatest] = ranking.valuesAt(Int32Array.of(0, ranking.scores.length - 1));
  return grid(100, (k) => even(least, greatest, 100, k));
}

/** QUANT: 1,500 even quantiles. */
export function quantileGrid(ranking: Ranking): Float64Array {
  return quantiles(ranking, 1500, (k) => even(0, 1, 1500, k));
}

/** UPPER: the quantiles 0.7 to 0.99 in steps of 0.001. */
export function upperGrid(ranking: Ranking): Float64Array {
  return quantiles(ranking, 291, (k) => 0.7 + k * (0.7 + 0.001 - 0.7));
}

/** RATIO: the quantiles that leave each of the ratios above them. */
export function ratioGrid(pool: Ranking): Float64Array {
  return quantiles(pool, RATIOS.length, (k) => (100 - RATIOS[k]) / 100);
}

/** QUANT32: QUANT as PyTorch computes it, for scores that are rounded to binary32. */
export function singleQuantileGrid(ranking: Ranking): Float64Array {
  const last = ranking.scores.length - 1;
  const step = f(1 / 1499);
  const positions = grid(1500, (k) => {
    const q = k < 750 ? f(step * k) : f(1 - step * (1499 - k));
    // Past 2^24 points the rounded rank can lie beyond the end.
    return Math.min(f(q * f(last)), last);
  });
  return between(ranking, positions, Math.ceil, (low, high, exact) => {
    const [share, gap] = [f(exact), f(high - low)];
    return share < 0.5 ? f(low + share * gap) : f(high + f(share - 1) * gap);
  });
}

/** Every distinct value among these, highest first. */
export function distinctGrid(parts: Float64Array[]): Float64Array {
  const sorted = new Float64Array(parts.reduce((sum, { length }) => sum + length, 0));
  let size = 0;
  for (const part of parts) {
    sorted.set(part, size);
    size += part.length;
  }
  sorted.sort().reverse();
  size = 1;
  for (let k = 1; k < sorted.length; k++) if (sorted[k] !== sorted[size - 1]) sorted[size++] = sorted[k];
  return sorted.subarray(0, size);
}
