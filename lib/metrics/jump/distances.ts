import { mean, sum } from "simple-statistics";
import type { Rates } from "./rates.ts";

/** A probability counts as at least this inside a logarithm. */
export const LEAST_PROBABILITY = 1e-12;

/**
 * The root mean square error over the K(K − 1) rates off the diagonal, true zeros included.
 *
 * @example rateRmse([[-1, 1], [1, -1]], [[-2, 2], [0, 0]]) // 1
 */
export function rateRmse(truth: Rates, estimate: Rates): number {
  const root = Math.sqrt(truth.length * (truth.length - 1));
  const rows = truth.map((row, i) => Math.hypot(...row.map((rate, j) => (i === j ? 0 : estimate[i][j] - rate) / root)));
  return Math.hypot(...rows);
}

/** −Σ p ln q, in nats. Its least value is the entropy of p, not 0. */
export function crossEntropy(truth: number[], estimate: number[]): number {
  return 0 - sum(truth.map((p, i) => p * Math.log(Math.max(estimate[i], LEAST_PROBABILITY))));
}

/**
 * The Hellinger distance √(½ Σ (√p − √q)²), from 0 to 1.
 *
 * @example hellinger([1, 0], [0, 1]) // 1
 */
export function hellinger(p: number[], q: number[]): number {
  let squares = 0;
  for (let i = 0; i < p.length; i++) squares += (Math.sqrt(p[i]) - Math.sqrt(q[i])) ** 2;
  return Math.min(1, Math.sqrt(squares / 2));
}

/** The mean distance between two lists of distributions, one a time. */
export function meanHellinger(a: number[][], b: number[][]): number {
  return mean(a.map((p, at) => hellinger(p, b[at])));
}
