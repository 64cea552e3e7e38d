// The last visible value of each column, carried forward, and 0 before the first: TSI-Bench's LOCF. Model-written.

export function impute(values: number[][]): number[][] {
  for (let step = 0; step < values.length; step++) {
    const row = values[step];
    for (let column = 0; column < row.length; column++)
      if (Number.isNaN(row[column])) row[column] = step > 0 ? values[step - 1][column] : 0;
  }
  return values;
}
