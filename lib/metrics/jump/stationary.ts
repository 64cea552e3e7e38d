import { normalised, type Rates } from "./rates.ts";

/**
 * The distribution π with πQ = 0 of a strongly connected process, by state reduction (Grassmann, Taksar and Heyman
 * 1985). Unlike a linear solver it never subtracts, so a rare state keeps its digits and its sign. O(K³).
 *
 * @example stationary([[-1, 1], [3, -3]]) // [0.75, 0.25]
 */
export function stationary(rates: Rates): number[] {
  const reduced = rates.map((row) => [...row]);
  for (let last = rates.length - 1; last > 0; last--) {
    const exit = reduced[last].slice(0, last).reduce((a, b) => a + b);
    for (let i = 0; i < last; i++) {
      reduced[i][last] /= exit;
      for (let j = 0; j < last; j++) reduced[i][j] += reduced[i][last] * reduced[last][j];
    }
  }
  const weights = [1];
  for (let j = 1; j < rates.length; j++) weights.push(weights.reduce((sum, each, i) => sum + each * reduced[i][j], 0));
  return normalised(weights);
}
