// A validation case: a series made from a training part, with anomalies of one type.
import { columnOf, fromColumns, type NdArray, sliceRows } from "../../../data/arrays.ts";
import { below, between, type Random, seeded } from "../../../system/random.ts";
import { filledForward, type Series } from "../series.ts";
import { ANOMALIES, type Anomaly, logBetween, type Spoil, type Type } from "./anomalies.ts";
import { addNormalChange, lengthened } from "./background.ts";
import { type Mix, mixFor, typeAt } from "./mix.ts";
import { levelsOf, periodOf, removeDenseSpikes, type Traits, traitsOf } from "./traits.ts";

/** A case is this many times as long as its training part. */
const STRETCH = 4;
const LEAST_STEPS = 640;
const CONTAMINATED_SHARE = 0.15;
const SWITCH_SHARE = 0.2;
const ALL_CHANNELS_SHARE = 0.25;
const MOST_CHANNELS = 3;

export interface Draw {
  /** The most steps of the case. */
  steps: number;
  /** From 0 to 1: which type of the mix it gets. */
  draw: number;
  types?: Mix;
  seeds: number[];
}

/** `training` is (steps, channels). */
export function synthetic(training: NdArray, { steps: most, draw, types, seeds }: Draw): Series & { type: Type } {
  const random = seeded(...seeds);
  const [have, width] = training.shape;
  const start = below(random, Math.max(1, have - most + 1));
  const region = sliceRows(training, start, Math.min(have, start + most));
  const gappy = region.data.includes(Number.NaN);
  const filled = gappy ? filledForward : (column: Float64Array) => column;
  const original = Array.from({ length: width }, (_, channel) => filled(columnOf(region, channel)));
  const levels = original.map(levelsOf);
  const withLevels = (count: number) => [...levels.keys()].filter((channel) => levels[channel].length === count);
  // Beside other channels a switch stays a switch, or its third value would give the anomaly away.
  const switches = width > 1 ? withLevels(2) : [];
  const measured = [withLevels(3), withLevels(2), withLevels(1)].find(({ length }) => length > 0) as number[];
  const pool = switches.length > 0 && random() < SWITCH_SHARE ? switches : measured;
  const lead = pool[below(random, pool.length)];

  const spikes = levels[lead].length > 2 ? removeDenseSpikes(original[lead], traitsOf(original[lead])) : [];
  const traits = original.map((x, c) => ({ ...traitsOf(x), ...(switches.includes(c) && { noise: 0 }) }));
  const steps = Math.min(most, Math.max(LEAST_STEPS, STRETCH * have));
  const train = Math.floor(steps / STRETCH);
  const channels = lengthened(original, traits, original[lead], steps, random);
  const drifting = withLevels(3);
  addNormalChange(
    drifting.map((c) => channels[c]),
    drifting.map((c) => traits[c]),
    train,
    random,
  );

  const scene = { steps: steps - train, period: periodOf(original[lead], traits[lead]), spikes, random };
  const type = typeAt(types ?? mixFor(scene, traits[lead], training.shape), draw);
  const anomaly: Anomaly = ANOMALIES[type](scene);
  const others = Array.from({ length: below(random, MOST_CHANNELS) }, () => pool[below(random, pool.length)]);
  const targets = type === "broken-link" ? [lead] : random() < ALL_CHANNELS_SHARE ? pool : new Set([lead, ...others]);
  const spoilers = [...targets].map((c) => {
    const spoil = surely(anomaly.spoiler(), switches.includes(c) ? levels[c] : undefined);
    return (from: number, length: number) => spoil(channels[c], traits[c], from, length);
  });
  const labels = new Uint8Array(steps);
  const loose = random() < (anomaly.loose ?? 0);
  function place(events: number, begin: number, end: number): void {
    for (const [from, length] of stretches(anomaly, events, begin, end, random)) {
      for (const spoil of spoilers) spoil(from, length);
      const widest = ((anomaly.labelled ?? 0.1) * (end - begin)) / (2 * events);
      const margin = anomaly.labelled ? widest : loose ? Math.min(widest, length * logBetween(random, 0.1, 2)) : 0;
      const [before, after] = [0, 0].map(() => Math.round(margin * between(random, 0.5, 1)));
      labels.fill(1, Math.max(begin, from - before), Math.min(end, from + length + after));
    }
  }
  place(anomaly.events, train, steps);
  if (random() < (anomaly.inTraining ?? CONTAMINATED_SHARE) && type !== "lasting")
    place(Math.ceil(anomaly.events / (STRETCH - 1)), 0, train);
  const values = fromColumns(channels);
  // Gaps that the task passes on to programs come back, but never over an anomaly.
  for (let at = 0; gappy && at < values.data.length; at++)
    if (Number.isNaN(region.data[at % region.data.length]) && !labels[Math.floor(at / width)])
      values.data[at] = Number.NaN;
  return { values, labels, train, type };
}

/** Stretches from `begin` to `end` that do not overlap, and cover less than half of it. */
function stretches(anomaly: Anomaly, events: number, begin: number, end: number, random: Random): number[][] {
  const longest = Math.max(1, Math.floor((0.45 * (end - begin)) / events));
  const lengths = Array.from({ length: events }, () => Math.min(longest, Math.round(anomaly.length())));
  const free = lengths.reduce((left, length) => left - length, end - begin);
  const gaps = Float64Array.from(lengths, () => below(random, free)).sort();
  let taken = begin;
  return lengths.map((length, event) => {
    taken += length;
    return [taken - length + gaps[event], length];
  });
}

/** Keeps a switch to its two `levels`. Where a change does nothing, as in a flat stretch, it moves the level instead. */
function surely(spoil: Spoil, levels?: number[]): Spoil {
  return (x, traits: Traits, from, length) => {
    const [stretch, before] = [x.subarray(from, from + length), x.slice(from, from + length)];
    spoil(x, traits, from, length);
    const [a, b] = levels ?? [];
    if (levels) stretch.set(stretch.map((value) => (Math.abs(value - a) < Math.abs(value - b) ? a : b)));
    if (stretch.every((value, at) => Math.abs(value - before[at]) <= 1e-6 * traits.spread))
      stretch.set(before.map((value) => (levels ? (value === a ? b : a) : value + 2 * traits.spread)));
  };
}
