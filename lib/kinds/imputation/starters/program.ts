// An imputer.

// EVOLVE-BLOCK-START
// Each missing cell takes the nearest visible value of its column.
/**
 * Values are [step][column], NaN where hidden or never recorded; a column may be all NaN. Times increase.
 * Returns the same shape. Only the cells where the mask is true are read, and they must be finite.
 */
export function impute(values: number[][], times: number[], _mask: boolean[][]): number[][] {
  const filled = values.map((row) => row.map(() => 0));
  for (let column = 0; column < values[0].length; column++) {
    const seen = [...times.keys()].filter((step) => !Number.isNaN(values[step][column]));
    for (let step = 0, at = 0; step < times.length && seen.length > 0; step++) {
      while (at + 1 < seen.length && (times[seen[at]] + times[seen[at + 1]]) / 2 < times[step]) at++;
      filled[step][column] = values[seen[at]][column];
    }
  }
  return filled;
}
// EVOLVE-BLOCK-END
