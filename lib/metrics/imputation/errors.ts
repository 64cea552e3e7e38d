/** For each item (a window or a series), over its scored cells: their number, Σ|e|, Σe² and Σ|truth|. */
export interface ErrorSums {
  cells: Float64Array;
  absolute: Float64Array;
  squared: Float64Array;
  magnitude: Float64Array;
}

/**
 * Sums the errors of the cells whose mask is 1 and whose truth is known. Item i ends before `ends[i]`. O(n).
 *
 * @example errorSums(Float64Array.of(1, 2), Float64Array.of(4, 9), Uint8Array.of(1, 0), [2]).squared // [9]
 */
export function errorSums(
  truth: Float64Array,
  prediction: Float64Array,
  mask: Uint8Array,
  ends: ArrayLike<number>,
): ErrorSums {
  const zeros = () => new Float64Array(ends.length);
  const sums = { cells: zeros(), absolute: zeros(), squared: zeros(), magnitude: zeros() };
  for (let item = 0, at = 0; item < ends.length; item++) {
    let cells = 0;
    let absolute = 0;
    let squared = 0;
    let magnitude = 0;
    for (const end = ends[item]; at < end; at++) {
      if (mask[at] !== 1 || Number.isNaN(truth[at])) continue;
      const error = prediction[at] - truth[at];
      cells++;
      absolute += Math.abs(error);
      squared += error * error;
      magnitude += Math.abs(truth[at]);
    }
    sums.cells[item] = cells;
    sums.absolute[item] = absolute;
    sums.squared[item] = squared;
    sums.magnitude[item] = magnitude;
  }
  return sums;
}
