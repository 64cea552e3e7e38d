// Nearest subsequence: the distance from each window to the most similar training window, over all channels.
// Sliding both windows a step changes their distance by two terms, so a pair costs O(channels). Model-written.

/** Pairs of windows times channels; past it, only the latest part of the training is searched. */
const BUDGET = 2e8;
const LEAST_REFERENCE = 500;

export function detect(train: number[][], test: number[][], { width: wanted = 48 } = {}): Float64Array {
  const width = Math.min(wanted, train.length, test.length);
  const channels = train[0].length;
  const kept = Math.min(
    train.length,
    Math.max(LEAST_REFERENCE, 2 * width, Math.floor(BUDGET / (test.length * channels))),
  );
  const scales = train[0].map((_, c) => {
    const mean = train.reduce((sum, row) => sum + row[c], 0) / train.length;
    const spread = Math.sqrt(train.reduce((sum, row) => sum + (row[c] - mean) ** 2, 0) / train.length);
    return spread > 1e-12 ? 1 / spread : 1;
  });
  const reference = scaled(train.slice(-kept), scales);
  const values = scaled(test, scales);
  // Where the test series begins with the training part, a window must not be matched with itself.
  const repeats = test.length >= train.length && train.every((row, i) => row.every((value, c) => value === test[i][c]));
  const nearest = new Float64Array(test.length - width + 1).fill(Number.MAX_VALUE);
  const running = new Float64Array(kept + 1);
  for (let shift = width - kept; shift < nearest.length; shift++) {
    if (repeats && kept > 3 * width && Math.abs(shift - (train.length - kept)) < width) continue;
    slide(reference, values, channels, width, shift, running, nearest);
  }
  return new Float64Array(test.length).map(
    (_, step) => nearest[Math.max(0, Math.min(step - (width >> 1), nearest.length - 1))],
  );
}

function scaled(rows: number[][], scales: number[]): Float64Array {
  const flat = new Float64Array(rows.length * scales.length);
  for (let i = 0; i < rows.length; i++)
    for (let c = 0; c < scales.length; c++) flat[i * scales.length + c] = rows[i][c] * scales[c];
  return flat;
}

/** Compares each reference window `j` with the test window `j + shift`. */
function slide(
  reference: Float64Array,
  values: Float64Array,
  channels: number,
  width: number,
  shift: number,
  running: Float64Array,
  nearest: Float64Array,
): void {
  const first = Math.max(0, -shift);
  const end = Math.min(reference.length, values.length - shift * channels) / channels;
  let sum = 0;
  running[first] = 0;
  for (let j = first, at = first * channels; j < end; j++) {
    for (const stop = at + channels; at < stop; at++) {
      const gap = reference[at] - values[at + shift * channels];
      sum += gap * gap;
    }
    running[j + 1] = sum;
    const start = j + 1 - width;
    if (start >= first && sum - running[start] < nearest[start + shift]) nearest[start + shift] = sum - running[start];
  }
}
