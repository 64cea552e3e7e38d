import * as z from "zod";
import { sourceSchema, sourceShape } from "../../data/find/source.ts";
import { orderKey, readingShape, skipKey, timeKey } from "../../data/reading.ts";
import { CONVENTION_IDS } from "../../metrics/anomaly/catalog.ts";
import { WIDEST_WINDOW } from "../../metrics/anomaly/score.ts";
import { trainSize } from "../own-data.ts";

export const protocolSchema = z
  .strictObject({
    convention: z.enum(CONVENTION_IDS).describe("Whose metric code and scored part to reproduce"),
    window: z
      .int()
      .min(0)
      .max(WIDEST_WINDOW)
      .optional()
      .describe("One VUS window for every series, in place of the convention's rule"),
    pool: z
      .enum(["test", "train-and-test"])
      .optional()
      .describe("Under tab: the scores from which thresholds are taken"),
  })
  .refine(({ convention, window }) => convention !== "tab" || window === undefined, {
    path: ["window"],
    error: "tab takes its window from the labels; remove this key",
  })
  .refine(({ convention, pool }) => convention === "tab" || pool === undefined, {
    path: ["pool"],
    error: "only tab has a pool; remove this key",
  });

const families = z.array(z.string()).min(1).optional().describe("Keep only these families");

const tsbAd = z.strictObject({
  format: z.literal("tsb-ad"),
  ...sourceShape,
  only: sourceSchema.optional().describe("A list of file names: the task's cases"),
  families,
});

const tab = z.strictObject({
  format: z.literal("tab"),
  ...sourceShape,
  list: sourceSchema.optional().describe("A copy of DETECT_META.csv, which lists the cases where the data is absent"),
  variates: z.enum(["univariate", "multivariate"]).optional(),
  families,
});

const trainKey = z
  .union([...trainSize.options, sourceSchema], {
    error: "must be a number of steps, a share below 1, a date, or { path: … }",
  })
  .optional()
  .describe(
    "The training part: a number of steps, a share below 1, the date that follows it, other files, or 0 for none",
  );

/** How a table becomes a series, in a task and in `apply` alike. */
export const seriesShape = {
  time: timeKey,
  order: orderKey,
  ...readingShape,
  values: z
    .array(z.coerce.string())
    .min(1)
    .optional()
    .describe("The columns that programs see. One alone need not be named"),
  ignore: z
    .array(z.coerce.string())
    .optional()
    .describe("In place of values: programs see all but these, the label and the time"),
  train: trainKey,
  missing: z
    .enum(["refuse", "drop", "fill", "keep"])
    .default("refuse")
    .describe("A gap is refused, drops its row, is filled with the value before it, or is kept as NaN"),
};

const labelValue = z.union([z.string(), z.number(), z.boolean()]);

const table = z
  .strictObject({
    format: z.literal("table"),
    ...sourceShape,
    skip: skipKey,
    label: z
      .union([z.string(), z.number().transform(String), sourceSchema], { error: "must be a column, or { path: … }" })
      .optional()
      .describe("The column of labels, or files of them. Without labels a task serves try, evolve and apply"),
    anomalous: z
      .union([labelValue, z.array(labelValue).min(1)])
      .optional()
      .describe("The label, or the labels, that mean anomalous, unless that is 1"),
    windows: sourceSchema
      .optional()
      .describe("In place of a label column: a JSON file of each series' anomalous times"),
    ...seriesShape,
    family: z.string().optional().describe("By default, the name of a file's folder"),
  })
  .refine(
    ({ label, windows }) => label === undefined || windows === undefined,
    'a table has either "label" or "windows"',
  )
  .refine(({ label, anomalous }) => label !== undefined || anomalous === undefined, {
    path: ["anomalous"],
    error: 'needs "label"',
  })
  .refine(({ label, windows, train }) => train !== undefined || (label ?? windows) === undefined, {
    path: ["train"],
    error: 'a table with labels needs "train"; 0 means no training part',
  })
  .refine(({ values, ignore }) => !values || !ignore, {
    path: ["ignore"],
    error: 'give "values" or this key, not both',
  });

const generated = z.strictObject({
  format: z.literal("generated"),
  seed: z.int().default(0),
  steps: z.int().min(1000).max(10_000_000).default(3000),
  repeats: z.int().min(1).max(1000).default(1).describe("Series for each pair of base signal and anomaly type"),
});

export const datasetSchema = z.discriminatedUnion("format", [tsbAd, tab, table, generated]);

export type SeriesKeys = z.infer<z.ZodObject<typeof seriesShape>>;
export type Protocol = z.infer<typeof protocolSchema>;
export type Dataset = z.infer<typeof datasetSchema>;
export type DatasetOf<Format> = Extract<Dataset, { format: Format }>;
