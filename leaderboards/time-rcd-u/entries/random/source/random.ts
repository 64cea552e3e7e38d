// Chance: what a metric gives for no skill at all. Model-written.

export function detect(_train: number[][], test: number[][]): Float64Array {
  return new Float64Array(test.length).map(() => Math.random());
}
