// How far each step lies from the training median, in its farthest channel. The unit is the training standard
// deviation, rounded to a power of two. Model-written.

export function detect(train: number[][], test: number[][]): Float64Array {
  const scores = new Float64Array(test.length);
  const values = new Float64Array(train.length);
  for (let channel = 0; channel < train[0].length; channel++) {
    for (let i = 0; i < values.length; i++) values[i] = train[i][channel];
    values.sort();
    const median = (values[(values.length - 1) >> 1] + values[values.length >> 1]) / 2;
    // A power of two scales without rounding, so steps at equal distances stay tied.
    const spread = 2 ** Math.round(Math.log2(deviation(values) || 1));
    for (let i = 0; i < test.length; i++) scores[i] = Math.max(scores[i], Math.abs(test[i][channel] - median) / spread);
  }
  return scores;
}

function deviation(sorted: Float64Array): number {
  if (sorted[0] === sorted[sorted.length - 1]) return 0;
  let sum = 0;
  for (let i = 0; i < sorted.length; i++) sum += sorted[i];
  let squares = 0;
  for (let i = 0; i < sorted.length; i++) squares += (sorted[i] - sum / sorted.length) ** 2;
  return Math.sqrt(squares / sorted.length);
}
