// The objective of Podium 0.1. Searches that began on it resume on it, so its cases must keep every bit.
import { columnOf, fromColumns, type NdArray, sliceRows } from "../../../data/arrays.ts";
import { exp, log } from "../../../system/portable-math.ts";
import { below, type Random, seeded } from "../../../system/random.ts";
import type { Case } from "../../kind.ts";
import { ANOMALY_TYPES, type AnomalyType, inject } from "../inject.ts";
import { filledForward, type Series } from "../series.ts";

const HELD_OUT_SHARE = 0.3;
const LEAST_HELD_OUT = 128;
const ALL_CHANNELS_SHARE = 0.25;
const ATTEMPTS = 20;
const MOST_EVENTS = 3;
const MOST_CHANNELS = 3;
const [SHORTEST, LONGEST] = [6, 300];
/** Point anomalies are a class of their own beside the nine kinds of stretch, so they get a quarter of the cases. */
const MIX: AnomalyType[] = [...ANOMALY_TYPES, "extremum", "extremum"];

export interface Trial {
  anomaly: AnomalyType;
  steps: number;
  seeds: number[];
}

export function cases<Recipe>(
  families: Case<Recipe>[][],
  count: number,
  steps: number,
  seed: number,
): Case<Recipe, Trial>[] {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, at) => {
    const members = families[at % families.length];
    const source = members[below(random, members.length)];
    const round = Math.floor(at / families.length);
    const anomaly = MIX[(round + (at % families.length)) % MIX.length];
    return {
      ...source,
      id: `${source.family}-${round + 1}`,
      group: anomaly,
      trial: { anomaly, steps, seeds: [seed, at] },
    };
  });
}

/** The training part alone, with one to three synthetic anomalies in its last 30%. No label is read. */
export function derive(training: NdArray, { anomaly, steps: most, seeds }: Trial): Series {
  const region = sliceRows(training, Math.max(0, training.shape[0] - most));
  const [steps, width] = region.shape;
  const heldOut = Math.max(LEAST_HELD_OUT, Math.floor(steps * HELD_OUT_SHARE));
  const train = steps - heldOut;
  const random = seeded(...seeds);
  const gappy = region.data.includes(Number.NaN);
  const channels = Array.from({ length: width }, (_, at) =>
    gappy ? filledForward(columnOf(region, at)) : columnOf(region, at),
  );
  const targets = chooseChannels(channels, random);
  const labels = new Uint8Array(steps);
  const events = 1 + below(random, MOST_EVENTS);
  const slot = Math.floor(heldOut / events);
  for (let event = 0; event < events; event++) {
    const [from, to] = spoil(targets, anomaly, train + event * slot, slot, random);
    labels.fill(1, from, to);
  }
  const values = fromColumns(channels);
  if (gappy) values.data = values.data.map((value, at) => (Number.isNaN(region.data[at]) ? Number.NaN : value));
  return { values, labels, train };
}

/** All the measured channels, or a few. One with only two values is a switch or a command, not a measurement. */
function chooseChannels(channels: Float64Array[], random: Random): Float64Array[] {
  const measured = channels.filter((channel) => new Set(channel).size > 2);
  const pool = measured.length > 0 ? measured : channels;
  if (random() < ALL_CHANNELS_SHARE) return pool;
  return [...new Set(Array.from({ length: 1 + below(random, MOST_CHANNELS) }, () => pool[below(random, pool.length)]))];
}

/** Injects one anomaly into a slot of these channels, and returns where. Lengths are even on a log scale. */
function spoil(channels: Float64Array[], anomaly: AnomalyType, start: number, slot: number, random: Random): number[] {
  for (let attempt = 1; ; attempt++) {
    // Reshaping a flat stretch changes nothing, so after many tries the level is shifted instead.
    const type = attempt < ATTEMPTS ? anomaly : "mean";
    const length =
      type === "extremum" ? 1 : Math.round(SHORTEST * exp(log(Math.min(LONGEST, slot / 4) / SHORTEST) * random()));
    const from = start + below(random, slot - length);
    const changed = channels.filter((channel) => {
      const before = channel.slice(from, from + length);
      inject(channel, type, from, length, random);
      return before.some((value, offset) => Math.abs(value - channel[from + offset]) > 1e-9 * Math.abs(value));
    });
    if (changed.length > 0) return [from, from + length];
  }
}
