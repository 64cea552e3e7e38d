// What a channel of a training part is like, from its values alone.
import { autocorrelationWindow } from "../../../metrics/anomaly/window.ts";
import { square } from "../../../system/portable-math.ts";

/** Medians are taken over at most this many steps. */
const SAMPLE = 256;
const SPIKE_NOISES = 3.5;
/** Dense spikes are at least this share of the steps, and of the squared changes from step to step. */
const [DENSE_SHARE, SPIKES_EXPLAIN] = [0.02, 0.7];
/** How much of a change the next step takes back. It is a half for one-step spikes, and less for sharp waves. */
const LEAST_REVERSAL = 0.33;
const RHYTHMIC_CORRELATION = 0.25;

export interface Traits {
  centre: number;
  /** The standard deviation, or 1 for a constant. */
  spread: number;
  /** The usual size of the step-to-step noise; 0 where most steps repeat the last. */
  noise: number;
}

export function traitsOf(x: Float64Array): Traits {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < x.length; i++) sum += x[i] - x[0];
  const centre = x[0] + sum / x.length;
  for (let i = 0; i < x.length; i++) squares += (x[i] - centre) * (x[i] - centre);
  const bends = new Float64Array(Math.min(SAMPLE, x.length - 2));
  for (let k = 0; k < bends.length; k++) {
    const i = 1 + Math.floor((k * (x.length - 2)) / bends.length);
    bends[k] = Math.abs(x[i - 1] - 2 * x[i] + x[i + 1]);
  }
  // For white noise the median second difference is 1.65 standard deviations.
  return { centre, spread: Math.sqrt(squares / x.length) || 1, noise: bends.sort()[bends.length >> 1] / 1.65 };
}

/** The different values of a channel, up to three. One with two is a switch. */
export function levelsOf(x: Float64Array): number[] {
  const levels = [x[0]];
  for (let i = 1; i < x.length && levels.length < 3; i++) if (!levels.includes(x[i])) levels.push(x[i]);
  return levels;
}

/** The length of a cycle, if the channel repeats itself within a few hundred steps. */
export function periodOf(x: Float64Array, { centre }: Traits): number | undefined {
  const part = x.subarray(0, 1600);
  const lag = autocorrelationWindow(part);
  const covariance = (by: number) => {
    let sum = 0;
    for (let i = by; i < part.length; i++) sum += (part[i] - centre) * (part[i - by] - centre);
    return sum / (part.length - by);
  };
  // A slow wander is also like itself a lag later, but more so before that.
  const dip = Math.min(covariance(lag >> 1), covariance(lag >> 2), covariance(Math.floor(lag / 6)));
  return 3 * lag <= x.length && covariance(lag) - dip > RHYTHMIC_CORRELATION * covariance(0) ? lag : undefined;
}

/**
 * Where a channel is riddled with one-step spikes to both sides, takes them out and returns their heights. Left in,
 * they would be unlabelled outliers, and count against every program that finds outliers. Spikes to one side only are
 * more often the signal itself: counts, or heartbeats.
 */
export function removeDenseSpikes(x: Float64Array, { noise, spread }: Traits): number[] {
  const least = Math.max(SPIKE_NOISES * noise, spread / 5);
  const found: [at: number, height: number][] = [];
  let [movement, reversal] = [0, 0];
  for (let i = 2; i < x.length - 2 && noise > spread / 1000; i++) {
    movement += square(x[i] - x[i - 1]);
    reversal += (x[i] - x[i - 1]) * (x[i] - x[i + 1]);
    if (Math.abs(x[i] - x[i - 1]) < least && Math.abs(x[i] - x[i + 1]) < least) continue;
    const usual = x.slice(i - 2, i + 3).sort()[2];
    const beside = Math.min(Math.abs(x[i - 1] - usual), Math.abs(x[i + 1] - usual));
    if (Math.abs(x[i] - usual) > Math.max(least, 5 * beside)) found.push([i, x[i] - usual]);
  }
  const upward = found.filter(([, height]) => height > 0).length / found.length;
  const explained = found.reduce((sum, [, height]) => sum + 2 * square(height), 0) / movement;
  const dense = found.length >= DENSE_SHARE * x.length && explained >= SPIKES_EXPLAIN;
  if (!dense || reversal < LEAST_REVERSAL * movement || Math.abs(upward - 0.5) > 0.35) return [];
  for (const [at, height] of found) x[at] -= height;
  return found.map(([, height]) => height);
}
