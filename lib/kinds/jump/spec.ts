import * as z from "zod";
import { sourceShape } from "../../data/find/source.ts";
import { readingShape, skipKey, timeKey } from "../../data/reading.ts";
import { MOST_STATES, ratesProblem } from "../../metrics/jump/rates.ts";

/** Every setting changes the data, so each belongs to a dataset. */
export const protocolSchema = z.strictObject({});

const seed = z.int32().default(0);
const paths = z.int().min(1).max(100_000).default(300).describe("The paths that one call gets");
const noise = z.number().min(0).max(1).describe("The chance that a label is wrong");

const ratesSchema = z.array(z.array(z.number())).superRefine((rows, context) => {
  const problem = ratesProblem(rows);
  if (problem) context.addIssue(problem);
});

/** The defaults are FIM-MJP's prior. */
export const settingShape = {
  noise: noise.default(0.01),
  paths,
  rates: z
    .enum(["beta", "log-normal", "reversible"])
    .default("beta")
    .describe("Below 1 as in the prior, spread over orders of magnitude, or from energies and barriers"),
  scale: z.number().positive().default(1).describe("Multiplies every rate"),
  horizon: z.number().positive().default(10).describe("The last time of the grid"),
};

/** Simulation takes time for each jump, and far faster rates than this cannot be seen on 100 snapshots. */
export const withinReach = z.refine<{ scale: number; horizon: number }>(
  ({ scale, horizon }) => scale * horizon <= 1000,
  {
    path: ["scale"],
    error: "scale times horizon must be at most 1000",
  },
);

const prior = z
  .strictObject({
    format: z.literal("prior"),
    name: z.string().min(1).optional().describe("Starts each case id and family, to tell several priors apart"),
    seed,
    processes: z.int().min(1).max(100_000).default(450),
    ...settingShape,
  })
  .check(withinReach);

const stride = z.int().min(1).default(1).describe("Keep every so-many-th snapshot");

const ratchet = z.strictObject({
  format: z.literal("ratchet"),
  seed,
  V: z.array(z.number().min(-8).max(8)).min(1).default([0, 1, 2, 3]).describe("A process for each of these potentials"),
  r: z.number().positive().max(1000).default(1).describe("The rate at which the potential switches"),
  b: z.number().positive().max(1000).default(1).describe("The rate of diffusion while it is off"),
  batches: z.int().min(1).max(10_000).default(33),
  paths,
  stride,
  noise: noise.default(0),
});

const manifest = z.strictObject({
  format: z.literal("manifest"),
  ...sourceShape,
  batch: z.int().min(1).optional().describe("Paths in a batch; by default one case holds them all"),
  stride,
});

/** How a table becomes paths, in a task and in `apply` alike. */
export const pathsShape = {
  columns: z
    .strictObject({ path: z.string().optional(), time: timeKey, state: z.string().optional() })
    .default({})
    .describe("The file's own names for the columns path, time and state"),
  states: z
    .union([
      z.int().min(2).max(MOST_STATES),
      z
        .array(z.union([z.string(), z.number()]))
        .min(2)
        .max(MOST_STATES),
    ])
    .optional()
    .describe("Their number, or their names in order; by default the labels in the file, sorted"),
  order: z.literal("sort").optional().describe("Sort the rows of each path by time"),
  ...readingShape,
  window: z.int().min(2).optional().describe("Cut long recordings into paths of this many snapshots"),
};

const table = z.strictObject({
  format: z.literal("table"),
  ...sourceShape,
  skip: skipKey,
  ...pathsShape,
  holdout: z.number().gt(0).lt(1).default(0.2).describe("The share of the paths that the program does not see"),
  rates: ratesSchema.optional().describe("The true rate matrix, where it is known"),
  initial: z.array(z.number()).optional().describe("The true initial distribution, where it is known"),
  family: z.string().optional(),
});

export const datasetSchema = z.discriminatedUnion("format", [prior, ratchet, manifest, table]);

export type Protocol = z.infer<typeof protocolSchema>;
export type PathKeys = z.infer<z.ZodObject<typeof pathsShape>>;
export type Setting = z.infer<z.ZodObject<typeof settingShape>>;
export type Dataset = z.infer<typeof datasetSchema>;
export type DatasetOf<Format> = Extract<Dataset, { format: Format }>;
