import * as z from "zod";
import { sourceSchema, sourceShape } from "../../data/find/source.ts";
import { DATE_ORDERS } from "../../data/times.ts";
import { CONVENTION_IDS } from "../../metrics/anomaly/catalog.ts";
import { WIDEST_WINDOW } from "../../metrics/anomaly/score.ts";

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
  variates: z.enum(["univariate", "multivariate"]).optional(),
  families,
});

const table = z
  .strictObject({
    format: z.literal("table"),
    ...sourceShape,
    label: z.string().optional().describe("The column of 0/1 labels"),
    windows: sourceSchema
      .optional()
      .describe("In place of a label column: a JSON file of each series' anomalous times"),
    time: z.string().optional().describe("The column of times, unless it is named timestamp, datetime, time or date"),
    dates: z.enum(DATE_ORDERS).optional().describe("How to read a date such as 01/02/2024"),
    values: z
      .array(z.string())
      .min(1)
      .optional()
      .describe("The columns that programs see. One alone need not be named"),
    ignore: z
      .array(z.string())
      .optional()
      .describe("In place of values: programs see all but these, the label and the time"),
    train: z
      .number()
      .positive()
      .refine((train) => train < 1 || Number.isInteger(train), "must be a share below 1 or a whole number of steps")
      .describe("The training part: a number of steps, or a share below 1"),
    missing: z.enum(["refuse", "drop"]).default("refuse").describe("What to do with a row that lacks a value"),
    family: z.string().optional().describe("By default, the name of a file's folder"),
  })
  .refine(
    ({ label, windows }) => (label === undefined) !== (windows === undefined),
    'a table has either "label" or "windows"',
  )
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

export type Protocol = z.infer<typeof protocolSchema>;
export type Dataset = z.infer<typeof datasetSchema>;
export type DatasetOf<Format> = Extract<Dataset, { format: Format }>;
