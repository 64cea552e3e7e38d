import * as z from "zod";
import { sourceSchema, sourceShape } from "../../data/find/source.ts";
import { readingShape, timeKey } from "../../data/reading.ts";
import { LONGEST_HORIZON, MOST_MARKS } from "../../metrics/events/forecast.ts";

export const protocolSchema = z.strictObject({
  horizon: z
    .union([z.int().min(1).max(LONGEST_HORIZON), z.literal("next")], {
      error: `must be a number of events from 1 to ${LONGEST_HORIZON}, or "next"`,
    })
    .describe('How many last events of each sequence to forecast, or "next" for each event from its true prefix'),
  gaps: z
    .enum(["stored", "timestamps"])
    .default("stored")
    .describe(
      "In EasyTPP's files: time_since_last_event, as in CDiff, or differences of time_since_start, as in OpenFIM",
    ),
  limit: z.int().min(2).optional().describe("Keep only the first events of each sequence; OpenFIM keeps 100"),
  context: z.int().min(1).default(2000).describe("How many training sequences, from the first, make the context pool"),
});

/** How a file becomes sequences, in a task and in `apply` alike. */
export const sequencesShape = {
  marks: z
    .union([z.int().min(1).max(MOST_MARKS), z.array(z.coerce.string()).min(1)], {
      error: `must be the number of marks, from 1 to ${MOST_MARKS}, or a list of their names`,
    })
    .refine((marks) => typeof marks === "number" || new Set(marks).size === marks.length, "names a mark twice")
    .optional()
    .describe("The number of marks, or their names in order. A table needs it; EasyTPP's files have dim_process"),
  columns: z
    .strictObject({ sequence: z.string(), time: timeKey.unwrap(), mark: z.string() })
    .partial()
    .optional()
    .describe("A table's own names for its columns"),
  unit: z.enum(["seconds", "minutes", "hours", "days"]).optional().describe("What a table's dates are counted in"),
  order: z.literal("sort").optional().describe("Sort the rows of each of a table's sequences by time"),
  ...readingShape,
};

const reading = { name: z.string().min(1).describe("The name of the case and of its family"), ...sequencesShape };

const splits = z.strictObject({
  format: z.literal("splits"),
  ...reading,
  train: sourceSchema.describe("The context pool"),
  dev: sourceSchema.optional().describe("Stands in where train cannot be had; every table then says so"),
  test: sourceSchema,
});

const file = z.strictObject({
  format: z.literal("file"),
  ...reading,
  ...sourceShape,
  test: z.number().gt(0).lt(1).default(0.2).describe("The share of the sequences, the file's last, that are forecast"),
});

const generated = z.strictObject({
  format: z.literal("generated"),
  seed: z.int().default(0),
  repeats: z.int().min(1).max(1000).default(1).describe("Processes of each family"),
  train: z.int().min(1).max(2000).default(200).describe("Training sequences of a process"),
  test: z.int().min(1).max(2000).default(100).describe("Test sequences of a process"),
});

export const datasetSchema = z.discriminatedUnion("format", [splits, file, generated]);

export type Protocol = z.infer<typeof protocolSchema>;
export type Dataset = z.infer<typeof datasetSchema>;
export type DatasetOf<Format> = Extract<Dataset, { format: Format }>;

/** What a reader needs to know beside the file. */
export type Reading = z.infer<z.ZodObject<typeof sequencesShape>> & Pick<Protocol, "gaps" | "limit">;
