import { mean, standardDeviation } from "simple-statistics";
import { normal } from "../../system/distributions.ts";
import { exp2, sin } from "../../system/portable-math.ts";
import { below, between, type Random } from "../../system/random.ts";

/** A stretch of one channel to spoil, and the clean channel to draw on. */
interface Site {
  clean: Float64Array;
  from: number;
  length: number;
  /** The channel's standard deviation, and the stretch's own mean. */
  spread: number;
  level: number;
  random: Random;
}

/** Draws an anomaly's settings, and returns the new value at each offset of the stretch. */
type Anomaly = (site: Site) => (offset: number) => number;

const signed = (random: Random, low: number, high: number) => (random() < 0.5 ? -1 : 1) * between(random, low, high);
/** Rises from 0 to 1 and back, so that the stretch joins its surroundings. */
const bump = (offset: number, length: number) => sin((Math.PI * (offset + 0.5)) / length);

/** The value at a fractional position, mirrored at the ends. */
function valueAt(clean: Float64Array, position: number): number {
  const last = clean.length - 1;
  const inside = last - Math.abs(last - (Math.abs(position) % (2 * last)));
  const left = Math.min(Math.floor(inside), last - 1);
  return clean[left] + (clean[left + 1] - clean[left]) * (inside - left);
}

/** GutenTAG's types (Wenig, Schmidl and Papenbrock 2022). The first five change magnitude; the rest stay in range. */
const ANOMALIES = {
  // Global, or local: large only beside the usual change from one step to the next.
  extremum({ clean, from, spread, random }) {
    const changes = Array.from(clean.subarray(1), (value, step) => value - clean[step]);
    const local = Math.min(spread, standardDeviation(changes)) || spread;
    const jump = random() < 0.5 ? signed(random, 2, 6) * spread : signed(random, 3, 8) * local;
    return (offset) => clean[from + offset] + jump;
  },
  amplitude({ clean, from, length, level, random }) {
    const gain = random() < 0.7 ? between(random, 1, 2.5) : -between(random, 0.7, 0.9);
    return (offset) => level + (clean[from + offset] - level) * (1 + gain * Math.sqrt(bump(offset, length)));
  },
  mean({ clean, from, spread, random }) {
    const shift = signed(random, 1, 3) * spread;
    return (offset) => clean[from + offset] + shift;
  },
  variance({ clean, from, spread, random }) {
    const noise = normal(random, 0, between(random, 0.4, 1.2) * spread);
    return (offset) => clean[from + offset] + noise();
  },
  trend({ clean, from, length, spread, random }) {
    const rise = signed(random, 1.5, 4) * spread;
    return (offset) => clean[from + offset] + (rise * (offset + 1)) / length;
  },
  frequency({ clean, from, random }) {
    const speed = exp2(signed(random, 0.7, 1.5));
    return (offset) => valueAt(clean, from + offset * speed);
  },
  pattern({ clean, from, length }) {
    const stretch = clean.slice(from, from + length).sort();
    return (offset) => stretch[0] + stretch[length - 1] - clean[from + length - 1 - offset];
  },
  "pattern-shift"({ clean, from, length, random }) {
    const shift = signed(random, 0.2, 0.4) * length;
    return (offset) => valueAt(clean, from + offset + shift * bump(offset, length));
  },
  platform({ clean, from, length, random }) {
    const held = clean[from + below(random, length)];
    return () => held;
  },
  // Real values from another time: normal alone, but out of step with the other channels.
  "cross-channel"({ clean, from, length, random }) {
    const starts = Array.from({ length: 8 }, () => below(random, clean.length - length));
    const gap = (start: number) =>
      clean.subarray(start, start + length).reduce((sum, x, i) => sum + Math.abs(x - clean[from + i]), 0);
    const source = starts.reduce((best, start) => (gap(start) > gap(best) ? start : best));
    return (offset) => clean[source + offset];
  },
} satisfies Record<string, Anomaly>;

export type AnomalyType = keyof typeof ANOMALIES;
export const ANOMALY_TYPES = Object.keys(ANOMALIES) as AnomalyType[];

/** Spoils `length` steps of a channel from `from` on, in place. */
export function inject(channel: Float64Array, type: AnomalyType, from: number, length: number, random: Random): void {
  const clean = channel.slice();
  const spread = standardDeviation([...clean]) || 1;
  const level = mean([...clean.subarray(from, from + length)]);
  const value = (ANOMALIES[type] as Anomaly)({ clean, from, length, spread, level, random });
  for (let offset = 0; offset < length; offset++) channel[from + offset] = value(offset);
}
