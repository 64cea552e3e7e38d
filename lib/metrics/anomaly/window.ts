import FFT from "fft.js";

const MOST_VALUES = 20000;
const MOST_LAG = 400;
const FALLBACK = 125;

const transforms = new Map<number, FFT>();

/**
 * TSB-AD's buffer window: the lag of the highest autocorrelation peak in the first 20,000 values,
 * if it is from 6 to 303, and otherwise 125. O(m log m).
 *
 * @example autocorrelationWindow(Array.from({ length: 1000 }, (_, i) => Math.sin((i * Math.PI) / 25))) // 50
 */
export function autocorrelationWindow(series: ArrayLike<number>): number {
  const length = Math.min(series.length, MOST_VALUES);
  let sum = 0;
  let varies = false;
  for (let i = 0; i < length; i++) {
    sum += series[i];
    varies ||= series[i] !== series[0];
  }
  if (!varies) return FALLBACK;
  const lastLag = Math.min(MOST_LAG, length - 1);
  const covariance = autocovariance(series, length, sum / length, lastLag);
  let peak = 0;
  for (let lag = 4; lag < lastLag; lag++) {
    const isPeak = covariance[lag] > covariance[lag - 1] && covariance[lag] > covariance[lag + 1];
    if (isPeak && (peak === 0 || covariance[lag] > covariance[peak])) peak = lag;
  }
  return peak >= 6 && peak <= 303 ? peak : FALLBACK;
}

/** Up to a positive factor, which does not move a peak. */
function autocovariance(series: ArrayLike<number>, length: number, mean: number, lastLag: number): Float64Array {
  const size = 2 ** Math.ceil(Math.log2(length + lastLag + 1));
  const fft = transforms.get(size) ?? new FFT(size);
  transforms.set(size, fft);
  const real = new Float64Array(size);
  const spectrum = new Float64Array(2 * size);
  for (let i = 0; i < length; i++) real[i] = series[i] - mean;
  fft.realTransform(spectrum, real);
  for (let k = 0; k <= size / 2; k++) {
    real[k] = spectrum[2 * k] ** 2 + spectrum[2 * k + 1] ** 2;
    real[(size - k) % size] = real[k];
  }
  // The power is real and even, so its forward transform is also its inverse.
  fft.realTransform(spectrum, real);
  return new Float64Array(lastLag + 1).map((_, lag) => spectrum[2 * lag]);
}
