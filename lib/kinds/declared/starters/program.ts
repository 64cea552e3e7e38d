// EVOLVE-BLOCK-START
/** Repeats the last value. */
export function forecast(history: number[], horizon: number): number[] {
  return new Array(horizon).fill(history.at(-1));
}
// EVOLVE-BLOCK-END
