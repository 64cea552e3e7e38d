import * as z from "zod";
import { type Arrays, ndarray, sliceRows } from "../../data/arrays.ts";
import { InputError } from "../../system/errors.ts";
import { groupBy } from "../../system/group.ts";
import { below, seeded } from "../../system/random.ts";
import { stacked, type Value } from "../declared/code.ts";
import { generatorSchema } from "../declared/spec.ts";
import type { Case, Validation } from "../kind.ts";
import type { Recipe } from "./datasets.ts";
import { TYPES } from "./objective/anomalies.ts";
import { type Draw, synthetic } from "./objective/synthetic.ts";
import * as version1 from "./objective/version-1.ts";
import { type Series, toArrays } from "./series.ts";
import type { Protocol } from "./spec.ts";

const LEAST_STEPS = 160;
/** This share of the cases is spread evenly over the families, so that a small one has a figure too. */
const EVEN_SHARE = 0.25;
const GOLDEN_RATIO = 0.6180339887498949;

const objective = z
  .strictObject({
    cases: z.int().min(1).max(100_000).default(396).describe("How many validation cases"),
    steps: z.int().min(LEAST_STEPS).max(10_000_000).optional().describe("The most steps of a case; 4,000 by default"),
    types: z
      .partialRecord(z.enum(TYPES), z.number().min(0).max(1e9))
      .refine((types) => Object.values(types).some((weight) => weight > 0), "one type needs a weight above 0")
      .optional()
      .describe("The types of anomaly to inject, with their weights. By default they depend on each series"),
    generator: generatorSchema.optional().describe("A file whose generate(train, seed) makes each case"),
    version: z.literal([1, 2]).default(2).describe("1 is the objective of Podium 0.1"),
  })
  .refine(({ version, types, generator }) => [version === 1, types, generator].filter(Boolean).length < 2, {
    error: 'give only one of "types", "generator" and "version: 1"',
  });

export type Objective = z.infer<typeof objective>;
export type Trial = Draw | version1.Trial;

/** Each family gets cases in proportion to its series, and each of those in turn. */
function cases(here: Case<Recipe>[], settings: Objective, seed: number): Case<Recipe, Trial>[] {
  const { cases: count, types } = settings;
  const families = [...groupBy(here, ({ family }) => family).values()];
  if (families.length === 0) return [];
  if (settings.version === 1) return version1.cases(families, count, settings.steps ?? 10_000, seed);
  const counts = families.map(() => 0);
  for (let at = 0; at < count; at++) {
    const claims = families.map(({ length }, family) => length / (counts[family] + 0.5));
    const even = at < Math.max(families.length, EVEN_SHARE * count);
    counts[even ? at % families.length : claims.indexOf(Math.max(...claims))]++;
  }
  const random = seeded(seed);
  const [steps, offset] = [settings.steps ?? 4000, random()];
  let at = 0;
  return families.flatMap((members, family) => {
    const first = below(random, members.length);
    const stride = Math.max(1, members.length / counts[family]);
    return Array.from({ length: counts[family] }, (_, round) => {
      const source = members[Math.floor(first + round * stride) % members.length];
      // Multiples of the golden ratio cover the mix of types more evenly than chance would.
      const trial = { steps, types, draw: (offset + at * GOLDEN_RATIO) % 1, seeds: [seed, at++] };
      return { ...source, id: `${source.family}-${round + 1}`, trial };
    });
  });
}

/** All that is ever read of a case. A series without labels has no test, so without a training part that is all of it. */
const trainingOf = ({ values, labels, train }: Arrays) =>
  sliceRows(values, 0, train.data[0] || (labels ? 0 : values.shape[0]));

const named = (series: Series, type: string): Arrays => ({
  ...toArrays(series),
  type: ndarray(new TextEncoder().encode(type)),
});

function derive(data: Arrays, trial: Trial): Arrays {
  const training = trainingOf(data);
  const [steps] = training.shape;
  if (steps < LEAST_STEPS)
    throw new InputError(
      `validation needs training parts of at least ${LEAST_STEPS} steps, and one has ${steps}; set "train" to a part that is normal`,
    );
  if ("anomaly" in trial) return toArrays(version1.derive(training, trial));
  const series = synthetic(training, trial);
  return named(series, series.type);
}

function toCase(made: Value): Arrays | string {
  const { values: given = null, labels: marks = null, train, type = "" } = { ...(made as Record<string, Value>) };
  const [values, labels] = [stacked(given), stacked(marks)];
  if (!values || !labels || typeof train !== "number" || typeof type !== "string")
    return 'no mapping with the arrays "values" and "labels", the number "train", and perhaps the text "type"';
  const [steps, channels = 1, more] = values.shape;
  if (!steps || !channels || more)
    return `values of shape (${values.shape.join(", ")}), where (steps, channels) is needed`;
  if (labels.data.length !== steps || labels.data.some((label) => label !== 0 && label !== 1))
    return `labels that are not one 0 or 1 for each of the ${steps} steps`;
  if (!Number.isInteger(train) || train < 1 || train >= steps)
    return `train = ${train}, which must be from 1 to ${steps - 1}`;
  if (![0, 1].every((label) => labels.data.includes(label, train)))
    return "labels without both a 0 and a 1 after the training part";
  const series = {
    values: ndarray(Float64Array.from(values.data), [steps, channels]),
    labels: Uint8Array.from(labels.data),
    train,
  };
  return named(series, type);
}

export const validation: Validation<Protocol, Recipe, Objective, Trial> = {
  objective,
  cases,
  derive,
  generated: { input: trainingOf, toCase },
  groupOf: ({ type }) => type && new TextDecoder().decode(type.data),
  origin: () => "training parts, with synthetic anomalies",
  rules: ({ convention }) => [
    convention === "tsb-ad"
      ? "test is the whole series, so it begins with train, and every step of it is scored."
      : "test is the part of the series that follows train.",
    "Only the order of the scores within a series matters.",
    "An anomaly may be one step or a third of the series, and there may be one or hundreds. Drift and changes of regime may be normal.",
  ],
};
