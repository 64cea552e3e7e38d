// The matrix logarithm of the one-step transition frequencies, over the step, with negative rates set to 0. An
// irregular grid is treated as regular at its mean step. Model-written.
import { inverse, Matrix } from "ml-matrix";

export function estimateMjpParameters(
  grid: number[][],
  values: number[][],
  lengths: number[],
  states: number,
): [number[][], Float64Array] {
  const counts = Matrix.zeros(states, states).to2DArray();
  const initial = new Float64Array(states);
  let [time, steps] = [0, 0];
  values.forEach((labels, path) => {
    initial[labels[0]] += 1 / values.length;
    time += grid[path][lengths[path] - 1] - grid[path][0];
    steps += lengths[path] - 1;
    for (let at = 1; at < lengths[path]; at++) counts[labels[at - 1]][labels[at]]++;
  });
  const frequencies = counts.map((row, from) => {
    const total = row.reduce((a, b) => a + b);
    return row.map((count, to) => (total > 0 ? count / total : Number(from === to)));
  });
  const rates = logarithm(new Matrix(frequencies)).mul(steps > 0 ? steps / time : 0);
  return [rates.to2DArray().map((row) => row.map((rate) => Math.max(0, rate))), initial];
}

/** Square roots bring the matrix near the identity, where the series of log(1 + x) converges fast. */
function logarithm(matrix: Matrix): Matrix {
  const identity = Matrix.eye(matrix.rows);
  let root: Matrix | undefined = matrix;
  let factor = 1;
  for (; root && Matrix.sub(root, identity).norm() > 0.5; factor *= 2) root = squareRoot(root);
  // With an eigenvalue at or below 0 there is no real logarithm, and its first-order term stands in.
  if (!root) return Matrix.sub(matrix, identity);
  const x = Matrix.sub(root, identity);
  const sum = x.clone();
  for (let n = 2, power = x; power.norm() > 1e-14; n++) {
    power = power.mmul(x).neg();
    sum.add(Matrix.div(power, n));
  }
  return sum.mul(factor);
}

/** Denman and Beavers' iteration; undefined where it meets a singular matrix or does not settle. */
function squareRoot(matrix: Matrix): Matrix | undefined {
  let [root, reciprocal] = [matrix, Matrix.eye(matrix.rows)];
  try {
    for (let step = 0; step < 30; step++) {
      [root, reciprocal] = [inverse(reciprocal).add(root).div(2), inverse(root).add(reciprocal).div(2)];
      if (root.mmul(root).sub(matrix).norm() < 1e-12) return root;
    }
  } catch {}
  return undefined;
}
