// Spectral residual (Ren et al., KDD 2019): take away the smooth part of the log spectrum, and what is left,
// back in time, marks the salient steps. Channels add up. Model-written.
import FFT from "fft.js";

const SMOOTHING = 3;

export function detect(_train: number[][], test: number[][]): Float64Array {
  const size = 2 ** Math.max(2, Math.ceil(Math.log2(test.length + 1)));
  const fft = new FFT(size);
  const scores = new Float64Array(test.length);
  for (let channel = 0; channel < test[0].length; channel++) {
    const values = new Float64Array(size);
    for (let i = 0; i < test.length; i++) values[i] = test[i][channel] - test[0][channel];
    if (values.every((value) => value === 0)) continue;
    // The padding leads back to the first value, so that the ends do not look like a jump.
    for (let i = test.length; i < size; i++)
      values[i] = (values[test.length - 1] * (size - i)) / (size - test.length + 1);
    const salient = saliency(fft, values);
    for (let i = 0; i < test.length; i++) scores[i] += Math.abs(salient[2 * i]);
  }
  return scores;
}

function saliency(fft: FFT, values: Float64Array): Float64Array {
  const size = values.length;
  const spectrum = new Float64Array(2 * size);
  fft.realTransform(spectrum, values);
  fft.completeSpectrum(spectrum);
  const logs = new Float64Array(size);
  for (let k = 0; k < size; k++) logs[k] = Math.log(spectrum[2 * k] ** 2 + spectrum[2 * k + 1] ** 2 + 1e-24) / 2;
  const reach = SMOOTHING >> 1;
  for (let k = 0; k < size; k++) {
    let sum = 0;
    for (let j = k - reach; j <= k + reach; j++) sum += logs[(j + size) % size];
    const gain = Math.exp(-sum / SMOOTHING);
    spectrum[2 * k] *= gain;
    spectrum[2 * k + 1] *= gain;
  }
  const salient = new Float64Array(2 * size);
  fft.inverseTransform(salient, spectrum);
  return salient;
}
