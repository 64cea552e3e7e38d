import { fromColumns } from "../../data/arrays.ts";
import { normal } from "../../system/distributions.ts";
import { exp, sin, square } from "../../system/portable-math.ts";
import { below, between, type Random, seeded } from "../../system/random.ts";
import type { Case } from "../kind.ts";
import { ANOMALY_TYPES, type AnomalyType, inject } from "./inject.ts";
import type { Series } from "./series.ts";
import type { DatasetOf } from "./spec.ts";

/** Draws a signal's settings, and returns its value at each step in turn. */
type Base = (random: Random) => (step: number) => number;

const bell = (x: number, centre: number, width: number) => exp(-square((x - centre) / width));

const BASES = {
  periodic(random) {
    const turn = (2 * Math.PI) / between(random, 20, 60);
    const overtone = between(random, 0.2, 0.6);
    return (step) => sin(turn * step) + overtone * sin(2 * turn * step + 1);
  },
  ecg(random) {
    const period = between(random, 25, 50);
    return (step) => {
      const phase = (step / period) % 1;
      return (
        0.4 * bell(phase, 0.2, 0.06) +
        3 * bell(phase, 0.4, 0.04) -
        0.8 * bell(phase, 0.48, 0.04) +
        0.9 * bell(phase, 0.72, 0.09)
      );
    };
  },
  "random-walk"(random) {
    const push = normal(random, 0, 0.1);
    let position = 0;
    let speed = 0;
    return () => {
      speed = 0.7 * speed + push();
      position = 0.98 * position + speed;
      return position;
    };
  },
  "mode-switching"(random) {
    let mode = 0;
    let until = 0;
    return (step) => {
      if (step >= until) {
        mode = (mode + 1 + below(random, 2)) % 3;
        until = step + between(random, 60, 140);
      }
      return mode - 1 + 0.4 * sin(step / (2 + mode));
    };
  },
} satisfies Record<string, Base>;

export interface GeneratedRecipe {
  format: "generated";
  base: keyof typeof BASES;
  anomaly: AnomalyType;
  steps: number;
  seeds: number[];
}

const TRAIN_SHARE = 1 / 3;
const EVENTS = 3;

/** Every pair of base signal and anomaly type. The family is the base. */
export function listGenerated({ seed, steps, repeats }: DatasetOf<"generated">): Case<GeneratedRecipe>[] {
  return (Object.keys(BASES) as GeneratedRecipe["base"][]).flatMap((base, b) =>
    ANOMALY_TYPES.flatMap((anomaly, a) =>
      Array.from(
        { length: repeats },
        (_, repeat): Case<GeneratedRecipe> => ({
          id: `${base}-${anomaly}-${repeat + 1}`,
          family: base,
          files: [],
          recipe: { format: "generated", base, anomaly, steps, seeds: [seed, b, a, repeat] },
        }),
      ),
    ),
  );
}

/** A clean first third, then three anomalies of one type. A cross-channel one needs three coupled channels. */
export function generateSeries({ base, anomaly, steps, seeds }: GeneratedRecipe): Series {
  const random = seeded(...seeds);
  const signal = BASES[base](random);
  const clean = new Float64Array(steps).map((_, step) => signal(step));
  const noise = normal(random, 0, 0.05);
  const gains = anomaly === "cross-channel" ? [1, -0.7, 0.5] : [1];
  const channels = gains.map((gain) => clean.map((value) => gain * value + noise()));
  const labels = new Uint8Array(steps);
  const train = Math.floor(steps * TRAIN_SHARE);
  const slot = Math.floor((steps - train) / EVENTS);
  for (let event = 0; event < EVENTS; event++) {
    const length = anomaly === "extremum" ? 1 : 40 + below(random, 60);
    const from = train + event * slot + below(random, slot - length);
    inject(channels[below(random, channels.length)], anomaly, from, length, random);
    labels.fill(1, from, from + length);
  }
  return { values: fromColumns(channels), labels, train };
}
