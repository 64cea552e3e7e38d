// The types of anomaly that the objective injects.
import { exp, log } from "../../../system/portable-math.ts";
import { below, between, type Random } from "../../../system/random.ts";
import { type AnomalyType, inject } from "../inject.ts";
import { jitter, signed } from "./background.ts";
import type { Traits } from "./traits.ts";

/** What an anomaly's extent may depend on. */
export interface Scene {
  /** Of the test part. */
  steps: number;
  period?: number;
  /** The heights of the dense spikes that the training part had. */
  spikes: number[];
  random: Random;
}

/** Spoils `length` steps of a channel from `from` on, in place. */
export type Spoil = (x: Float64Array, traits: Traits, from: number, length: number) => void;

export interface Anomaly {
  events: number;
  length(): number;
  /** Called once a channel, so that what it draws holds for all of that channel's events. */
  spoiler(): Spoil;
  /** The chance that labels reach past the events, as people's often do. */
  loose?: number;
  /** The share of the steps that is labelled, however short the events are. */
  labelled?: number;
  /** The chance that the training part has such events too. */
  inTraining?: number;
}

/** Even on a log scale. */
export const logBetween = (random: Random, low: number, high: number) => low * exp(log(high / low) * random());
const oneOf = <Item>(random: Random, items: Item[]) => items[below(random, items.length)];
const few = (random: Random, most: number) => Math.floor(logBetween(random, 1, most + 1));
/** Rises from 0 to 1 over the first `edge` of a stretch, and falls over the last. */
const plateau = (offset: number, length: number, edge: number) =>
  Math.min(1, Math.min(offset + 1, length - offset) / Math.max(1, edge * length));

/** One of GutenTAG's changes, made with the steps around it to draw on. */
function gutenTag(type: AnomalyType, random: Random): Spoil {
  return (x, _traits, from, length) => {
    const start = Math.max(0, from - 3 * length);
    inject(x.subarray(start, from + 4 * length), type, from - start, length, random);
  };
}

/** Mostly to one side, in pieces of random height, with more noise than usual. */
function surge(random: Random, height: number, pieces: number): Spoil {
  return (x, { spread }, from, length) => {
    const size = spread * height * between(random, 0.6, 1.4);
    const roughness = between(random, 0, 0.3);
    for (let i = 0, level = 1; i < length; i++) {
      if (random() < pieces / length) level = between(random, -0.2, 1.2);
      x[from + i] += size * (level + roughness * jitter(random)) * plateau(i, length, 0.1);
    }
  };
}

export const ANOMALIES = {
  /** Single steps, far out or only out of line with their neighbours. */
  spike: ({ random }) => ({
    events: few(random, 5),
    length: () => 1,
    spoiler:
      () =>
      (x, { spread, noise }, at) => {
        const local = Math.min(spread, Math.max(2 * noise, spread / 10));
        x[at] += random() < 0.4 ? signed(random, 2, 6) * spread : signed(random, 4, 10) * local;
      },
  }),
  "dense-spikes": ({ random, steps, spikes }) => ({
    events: Math.ceil(steps * logBetween(random, 0.02, 0.12)),
    length: () => 1,
    inTraining: 1,
    spoiler:
      () =>
      (x, { spread }, at) => {
        x[at] += spikes.length > 0 ? oneOf(random, spikes) : signed(random, 1.5, 5) * spread;
      },
  }),
  /** A few steps far out. */
  burst: ({ random }) => ({
    events: few(random, 8),
    length: () => logBetween(random, 3, 24),
    loose: 0.6,
    spoiler: () => surge(random, Math.sign(signed(random, 1, 1)) * logBetween(random, 2, 12), 3),
  }),
  /** An incident: many steps of erratic values. */
  turbulence: ({ random, steps }) => ({
    events: few(random, 3),
    length: () => logBetween(random, 30, Math.max(30, Math.min(200, steps / 10))),
    loose: 0.4,
    spoiler: () => surge(random, Math.sign(signed(random, 1, 1)) * logBetween(random, 1.5, 8), 8),
  }),
  /** A short incident, labelled with a wide window around it. */
  "wide-label": ({ random }) => ({
    events: few(random, 3),
    length: () => logBetween(random, 3, 60),
    labelled: 0.12,
    spoiler: () => surge(random, Math.sign(signed(random, 1, 1)) * logBetween(random, 2, 10), 4),
  }),
  /** Another level for a while, often with less going on. */
  level: ({ random, steps }) => ({
    events: few(random, 3),
    length: () => logBetween(random, 20, Math.max(20, steps / 8)),
    spoiler() {
      const [shift, calm] = [signed(random, 1.5, 5), random() < 0.5 ? random() : 0];
      return (x, { centre, spread }, from, length) => {
        for (let i = 0; i < length; i++)
          x[from + i] += (shift * spread - calm * (x[from + i] - centre)) * plateau(i, length, 0.05);
      };
    },
  }),
  /** Another behaviour for up to a third of the series. */
  lasting: ({ random, steps }) => {
    const events = few(random, 3);
    const share = between(random, 0.12, 0.45);
    return {
      events,
      length: () => (share * steps) / events,
      spoiler() {
        const [shift, noise] = [signed(random, 0.5, 3), random() < 0.6 ? between(random, 0.5, 2) : 0];
        if (random() < 0.25) return gutenTag(oneOf(random, ["frequency", "amplitude", "trend"]), random);
        return (x, { spread }, from, length) => {
          for (let i = 0; i < length; i++) x[from + i] += spread * (shift + noise * jitter(random));
        };
      },
    };
  },
  /** Usual values in an unusual shape, for about a cycle. */
  shape: ({ random, period = 60 }) => ({
    events: few(random, 3),
    length: () => Math.max(12, period * logBetween(random, 0.4, 2)),
    spoiler: () =>
      gutenTag(oneOf(random, ["frequency", "frequency", "pattern", "pattern-shift", "platform", "amplitude"]), random),
  }),
  /** Slightly more noise than usual. */
  noise: ({ random, period = 60 }) => ({
    events: few(random, 3),
    length: () => Math.max(12, period * logBetween(random, 0.3, 2)),
    spoiler:
      () =>
      (x, { spread, noise }, from, length) => {
        const size = Math.max(noise * between(random, 2, 4), spread * logBetween(random, 0.05, 0.5));
        for (let i = 0; i < length; i++) x[from + i] += size * jitter(random);
      },
  }),
  /** The same wave again and again, as an ectopic heartbeat is, so that each has a near neighbour. */
  recurring: ({ random, steps, period = 60 }) => {
    const length = Math.max(12, period * between(random, 0.6, 1.1));
    return {
      events: Math.max(3, Math.round((steps * logBetween(random, 0.04, 0.2)) / length)),
      length: () => length,
      inTraining: 0.4,
      spoiler() {
        const [height, rebound] = [signed(random, 2, 7), between(random, 0.2, 0.9)];
        const [width, calm] = [between(random, 0.06, 0.2), random()];
        const bell = (t: number) => (Math.abs(t) < 1 ? (1 - t * t) * (1 - t * t) : 0);
        return (x, { centre, spread }, from, span) => {
          const size = height * spread * between(random, 0.85, 1.15);
          for (let i = 0; i < span; i++) {
            const t = (i / span - 0.4) / width;
            const wave = size * (bell(t) - rebound * bell((t - 1.5) / 1.5));
            x[from + i] += wave - calm * (x[from + i] - centre) * plateau(i, span, 0.2);
          }
        };
      },
    };
  },
  /** A channel's own values from another time: normal alone, but out of step with the other channels. */
  "broken-link": ({ random, steps }) => ({
    events: few(random, 3),
    length: () => logBetween(random, 20, Math.max(20, steps / 8)),
    spoiler: () => gutenTag("cross-channel", random),
  }),
} satisfies Record<string, (scene: Scene) => Anomaly>;

export type Type = keyof typeof ANOMALIES;
export const TYPES = Object.keys(ANOMALIES) as Type[];
