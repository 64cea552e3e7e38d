import { normalised, type Process, type Rates } from "./rates.ts";

/** Beyond this many expected jumps, squaring a matrix is cheaper than a longer series. */
const LONGEST_SERIES = 32;

function times(row: number[], matrix: number[][]): number[] {
  const product = new Array<number>(row.length).fill(0);
  for (let i = 0; i < row.length; i++) for (let j = 0; j < row.length; j++) product[j] += row[i] * matrix[i][j];
  return product;
}

/** All the mass in one state. */
export function pointMass(states: number, state: number): number[] {
  return new Array<number>(states).fill(0).fill(1, state, state + 1);
}

/**
 * The function from a distribution p and a time t to p · exp(Qt), by uniformisation (Jensen 1953): a Poisson number of
 * steps of a discrete chain. No term is negative, so nothing cancels. O(K²) a call; O(K³ log t) over long times.
 *
 * @example propagator([[-1, 1], [0, 0]])([1, 0], Math.LN2) // [0.5, 0.5]
 */
export function propagator(rates: Rates): (from: number[], time: number) => number[] {
  const fastest = Math.max(...rates.map((row, i) => -row[i])) || 1;
  const step = rates.map((row, i) => row.map((rate, j) => rate / fastest + (i === j ? 1 : 0)));

  function series(from: number[], jumps: number): number[] {
    let weight = Math.exp(-jumps);
    let after = from;
    const sum = from.map((value) => weight * value);
    for (let count = 1; count < jumps || weight > 1e-17; count++) {
      weight *= jumps / count;
      after = times(after, step);
      for (let j = 0; j < sum.length; j++) sum[j] += weight * after[j];
    }
    return sum;
  }

  return (from, time) => {
    if (fastest * time <= LONGEST_SERIES) return series(from, fastest * time);
    // In logarithms, since the product may overflow.
    const size = Math.log2(fastest) + Math.log2(time);
    let matrix = rates.map((_, i) => series(pointMass(rates.length, i), 2 ** (size - Math.ceil(size))));
    for (let left = Math.ceil(size); left > 0; left--)
      matrix = matrix.map((row, _, all) => normalised(times(row, all)));
    return times(from, matrix);
  };
}

/** The distribution at each of some increasing times: (times, K). */
export function marginals({ rates, initial }: Process, at: number[]): number[][] {
  const advance = propagator(rates);
  let now = initial;
  return at.map((time, i) => {
    now = advance(now, time - (at[i - 1] ?? 0));
    return now;
  });
}
