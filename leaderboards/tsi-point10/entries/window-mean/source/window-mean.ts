// The mean of a column's visible cells in this window, and 0 for an empty column. It is not TSI-Bench's Mean,
// which is taken over all test windows. Model-written.

export function impute(values: number[][]): number[][] {
  for (let column = 0; column < values[0].length; column++) {
    let sum = 0;
    let count = 0;
    for (const row of values) {
      if (Number.isNaN(row[column])) continue;
      sum += row[column];
      count++;
    }
    for (const row of values) if (Number.isNaN(row[column])) row[column] = count > 0 ? sum / count : 0;
  }
  return values;
}
