// The tails that the tests need. simple-statistics has only tables of them, too coarse for a p-value.
import { bisect, gammaln } from "simple-statistics";

const PRECISION = 1e-16;
const FRACTION_TERMS = 400;

/** The regularised upper incomplete gamma function Q(a, x): DLMF 8.7.1 below a + 1, and 8.9.2 above. */
function upperGamma(a: number, x: number): number {
  if (x <= 0) return 1;
  const scale = Math.exp(a * Math.log(x) - x - gammaln(a));
  if (x < a + 1) {
    let sum = 0;
    for (let k = 1, term = 1 / a; term > sum * PRECISION; term *= x / (a + k++)) sum += term;
    return 1 - scale * sum;
  }
  let tail = 0;
  for (let k = FRACTION_TERMS; k > 0; k--) tail = (k * (a - k)) / (x + 2 * k + 1 - a + tail);
  return scale / (x + 1 - a + tail);
}

/** The chance that a chi-squared variable exceeds `x`. */
export function chiSquaredTail(x: number, degrees: number): number {
  return upperGamma(degrees / 2, x / 2);
}

/** The chance that a standard normal variable exceeds `z`. */
export function normalTail(z: number): number {
  const half = chiSquaredTail(z * z, 1) / 2;
  return z < 0 ? 1 - half : half;
}

const STEP = 1 / 8;
const REACH = 64;
const ranges = new Map<number, number>();

/**
 * The 95th percentile of the range of `count` standard normal variables: the studentised range at infinite degrees.
 *
 * @example normalRange95(2) // 2.772
 */
export function normalRange95(count: number): number {
  const grid = Array.from({ length: 2 * REACH + 1 }, (_, at) => (at - REACH) * STEP);
  // The least lies at z and all others within `width` above it. The trapezoid rule is exact to rounding on such a bell.
  const within = (width: number) =>
    grid.reduce((sum, z) => sum + Math.exp((-z * z) / 2) * (normalTail(z) - normalTail(z + width)) ** (count - 1), 0) *
    ((count * STEP) / Math.sqrt(2 * Math.PI));
  const range = ranges.get(count) ?? bisect((width) => within(width) - 0.95, 2, 12, 100, 1e-8);
  ranges.set(count, range);
  return range;
}
