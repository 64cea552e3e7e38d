import * as z from "zod";
import { type Arrays, columnOf, fromColumns, sliceRows } from "../../data/arrays.ts";
import { InputError } from "../../errors.ts";
import { below, type Random, seeded } from "../../random.ts";
import type { Case, Validation } from "../kind.ts";
import type { Recipe } from "./datasets.ts";
import { ANOMALY_TYPES, type AnomalyType, inject } from "./inject.ts";
import { toArrays, toSeries } from "./series.ts";
import type { Protocol } from "./spec.ts";

const HELD_OUT_SHARE = 0.3;
const LEAST_HELD_OUT = 128;
const LEAST_TRAIN = 32;
const ALL_CHANNELS_SHARE = 0.25;
const ATTEMPTS = 20;

const objective = z.strictObject({
  cases: z
    .int()
    .min(1)
    .max(100_000)
    .default(220)
    .describe("How many validation cases, spread evenly over the families"),
  steps: z
    .int()
    .min(LEAST_HELD_OUT + LEAST_TRAIN)
    .default(10_000)
    .describe("A longer training part is cut to its last steps"),
});

export type Objective = z.infer<typeof objective>;

export interface Trial {
  anomaly: AnomalyType;
  steps: number;
  seeds: number[];
}

function cases(here: Case<Recipe>[], { cases: count, steps }: Objective, seed: number): Case<Recipe, Trial>[] {
  if (here.length === 0) return [];
  const families = [...new Set(here.map(({ family }) => family))].map((name) =>
    here.filter(({ family }) => family === name),
  );
  const random = seeded(seed);
  return Array.from({ length: count }, (_, at) => {
    const members = families[at % families.length];
    const source = members[below(random, members.length)];
    const round = Math.floor(at / families.length);
    const anomaly = ANOMALY_TYPES[(round + (at % families.length)) % ANOMALY_TYPES.length];
    return {
      ...source,
      id: `${source.family}-${round + 1}`,
      group: anomaly,
      trial: { anomaly, steps, seeds: [seed, at] },
    };
  });
}

/** The training part alone, with one synthetic anomaly in its last 30%. No label is read. */
function derive(data: Arrays, { anomaly, steps: most, seeds }: Trial): Arrays {
  const series = toSeries(data);
  const region = sliceRows(series.values, Math.max(0, series.train - most), series.train);
  const [steps, width] = region.shape;
  const heldOut = Math.max(LEAST_HELD_OUT, Math.floor(steps * HELD_OUT_SHARE));
  const train = steps - heldOut;
  if (train < LEAST_TRAIN) {
    throw new InputError(
      `validation needs training parts of at least ${LEAST_HELD_OUT + LEAST_TRAIN} steps, and one has ${steps}`,
    );
  }
  const random = seeded(...seeds);
  const clean = Array.from({ length: width }, (_, channel) => columnOf(region, channel));
  const everyChannel = random() < ALL_CHANNELS_SHARE;
  for (let attempt = 1; ; attempt++) {
    // Reshaping a flat stretch changes nothing, so after many tries the level is shifted instead.
    const type = attempt < ATTEMPTS ? anomaly : "mean";
    const length = type === "extremum" ? 1 : 8 + below(random, Math.min(200, heldOut / 5) - 8);
    const from = train + below(random, heldOut - length);
    const channels = spoil(clean, everyChannel, random, (channel) => inject(channel, type, from, length, random));
    if (channels.every((channel, at) => channel.every((value, step) => value === clean[at][step]))) continue;
    return toArrays({
      values: fromColumns(channels),
      labels: new Uint8Array(steps).fill(1, from, from + length),
      train,
    });
  }
}

function spoil(
  clean: Float64Array[],
  everyChannel: boolean,
  random: Random,
  change: (channel: Float64Array) => void,
): Float64Array[] {
  const chosen = below(random, clean.length);
  return clean.map((channel, at) => {
    if (!everyChannel && at !== chosen) return channel;
    const copy = channel.slice();
    change(copy);
    return copy;
  });
}

export const validation: Validation<Protocol, Recipe, Objective, Trial> = { objective, cases, derive };
