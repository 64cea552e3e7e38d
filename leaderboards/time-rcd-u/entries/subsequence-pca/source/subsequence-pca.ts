// Subsequence PCA: learn the main shapes of the training windows, and score a window by what they leave unexplained.
// Channels add up. Model-written.
import { EigenvalueDecomposition } from "ml-matrix";

const EXPLAINED = 0.95;
const MOST_SHAPES = 12;
const MOST_TRAINING_WINDOWS = 2000;

export function detect(train: number[][], test: number[][], { width: wanted = 32 } = {}): Float64Array {
  const width = Math.min(wanted, train.length, test.length);
  const scores = new Float64Array(test.length);
  for (let channel = 0; channel < train[0].length; channel++) {
    const mean = train.reduce((sum, row) => sum + row[channel], 0) / train.length;
    const spread = Math.sqrt(train.reduce((sum, row) => sum + (row[channel] - mean) ** 2, 0) / train.length);
    const scaled = (rows: number[][]) =>
      new Float64Array(rows.length).map((_, i) => (rows[i][channel] - mean) / (spread > 1e-12 ? spread : 1));
    addResiduals(scaled(test), mainShapes(scaled(train), width), width, scores);
  }
  return scores;
}

function mainShapes(values: Float64Array, width: number): Float64Array[] {
  const stride = Math.ceil(values.length / MOST_TRAINING_WINDOWS);
  const moments = Array.from({ length: width }, () => new Array<number>(width).fill(0));
  for (let a = 0; a < width; a++) {
    for (let b = 0; b <= a; b++) {
      let sum = 0;
      for (let start = 0; start + width <= values.length; start += stride) sum += values[start + a] * values[start + b];
      moments[a][b] = moments[b][a] = sum;
    }
  }
  // The eigenvalues of a symmetric matrix come in ascending order.
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(moments, { assumeSymmetric: true });
  let wanted = EXPLAINED * realEigenvalues.reduce((a, b) => a + b);
  const shapes: Float64Array[] = [];
  for (let k = width - 1; k >= 0 && wanted > 1e-12 && shapes.length < MOST_SHAPES; k--) {
    shapes.push(Float64Array.from(eigenvectorMatrix.getColumn(k)));
    wanted -= realEigenvalues[k];
  }
  return shapes;
}

/** A step takes the residual of the window centred on it. */
function addResiduals(values: Float64Array, shapes: Float64Array[], width: number, scores: Float64Array): void {
  for (let step = 0; step < values.length; step++) {
    const start = Math.max(0, Math.min(step - (width >> 1), values.length - width));
    let energy = 0;
    for (let i = 0; i < width; i++) energy += values[start + i] ** 2;
    for (const shape of shapes) {
      let along = 0;
      for (let i = 0; i < width; i++) along += shape[i] * values[start + i];
      energy -= along * along;
    }
    scores[step] += energy;
  }
}
