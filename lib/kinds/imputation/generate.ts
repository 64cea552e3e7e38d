import { ndarray } from "../../data/arrays.ts";
import { normal } from "../../system/distributions.ts";
import { exp, sin, square } from "../../system/portable-math.ts";
import { between, type Random, seeded } from "../../system/random.ts";
import type { Windows } from "./windows.ts";

/** Each rewards something else: finding a period, using the other columns, and heeding uneven times. */
export const SIGNALS = ["periodic", "drifting", "irregular"] as const;

export interface GeneratedOrigin {
  format: "generated";
  signal: (typeof SIGNALS)[number];
  seeds: number[];
  windows: number;
  steps: number;
  columns: number;
}

const SOURCES = 2;
const HARMONICS = 4;

/** Independent windows. In each, the columns mix two shared sources with one of their own, and add noise. */
export function generateWindows({ signal, seeds, windows, steps, columns }: GeneratedOrigin): Windows {
  const values = new Float64Array(windows * steps * columns);
  const allTimes = new Float64Array(windows * steps);
  for (let window = 0; window < windows; window++) {
    const random = seeded(...seeds, SIGNALS.indexOf(signal), window);
    const draw = normal(random);
    const times = allTimes.subarray(window * steps, (window + 1) * steps);
    for (let t = 1; t < steps; t++)
      times[t] = rounded(times[t - 1] + (signal === "irregular" ? 0.1 + 3 * square(random()) : 1));
    const period = between(random, 0.12, 0.3) * Math.min(steps, 500);
    const source = () => (signal === "periodic" ? cycle(times, period, random) : drift(times, random, draw));
    const shared = Array.from({ length: SOURCES }, source);
    for (let column = 0; column < columns; column++) {
      const parts = [...shared, source()];
      const weights = parts.map((_, at) => draw() * (at < SOURCES ? 0.7 : 0.25));
      const [level, noise] = [0.5 * draw(), between(random, 0.02, 0.15)];
      for (let t = 0; t < steps; t++) {
        let value = level + noise * draw();
        for (let at = 0; at < parts.length; at++) value += weights[at] * parts[at][t];
        values[(window * steps + t) * columns + column] = rounded(value);
      }
    }
  }
  return { values: ndarray(values, [windows, steps, columns]), times: ndarray(allTimes, [windows, steps]) };
}

const rounded = (value: number) => Math.round(value * 1e4) / 1e4;

function cycle(times: Float64Array, period: number, random: Random): Float64Array {
  const waves = Array.from({ length: HARMONICS }, (_, at) => ({
    frequency: (2 * Math.PI * (at + 1)) / period,
    height: between(random, 0.5, 1.5) / (at + 1),
    phase: between(random, 0, 2 * Math.PI),
  }));
  return times.map((time) =>
    waves.reduce((sum, { frequency, height, phase }) => sum + height * sin(frequency * time + phase), 0),
  );
}

/** An Ornstein-Uhlenbeck path of unit variance. */
function drift(times: Float64Array, random: Random, draw: () => number): Float64Array {
  const memory = between(random, 5, 40);
  let value = draw();
  return times.map((time, t) => {
    const kept = t === 0 ? 1 : exp((times[t - 1] - time) / memory);
    value = kept * value + Math.sqrt(1 - kept * kept) * draw();
    return value;
  });
}
