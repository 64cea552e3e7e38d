// What a task's YAML says of its own kind and metrics. Reading it runs none of their code.

import * as z from "zod";
import { LEADING_COLUMNS, TRAILING_COLUMNS } from "../../metrics/metric.ts";

const file = z
  .string()
  .regex(/\.(py|m?[jt]s)$/, "must be a .py, .ts or .js file")
  .describe("Its path from the task's file");
const include = z.array(file).default([]).describe("Modules of your own that the file imports");
const identifier = z.string().regex(/^[A-Za-z]\w*$/, "must be a function's name: letters, digits and underscores");
const title = z.string().min(1).optional();

export const kindSchema = z.strictObject({
  file,
  function: identifier.describe("The function that a program defines"),
  returns: z.array(identifier).min(1).default(["output"]).describe("With several names, it returns a tuple"),
  title,
  include,
});

const RESERVED = [...LEADING_COLUMNS, ...TRAILING_COLUMNS];
const bound = z.preprocess((end) => (Math.abs(end as number) === Infinity ? null : end), z.number().nullable());

export const metricSchema = z.strictObject({
  id: z
    .string()
    .regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, "must be lower-case letters, digits and hyphens")
    .refine((id) => !RESERVED.includes(id), "is the name of a column in an entry; choose another")
    .describe("The function's name, with hyphens"),
  file,
  better: z.enum(["higher", "lower"]),
  range: z
    .tuple([bound, bound])
    .refine(([least, most]) => (least ?? -Infinity) < (most ?? Infinity), "must run from the least to the greatest")
    .default([null, null])
    .describe("The least and greatest value; .inf or null leaves an end open. A failed case takes the worse end"),
  title,
  include,
});

export const generatorSchema = z.strictObject({ file, include });

export type DeclaredKind = z.infer<typeof kindSchema>;
export type DeclaredMetric = z.infer<typeof metricSchema>;

/** A task's kind and its own metrics, as plain data from which `kindOf` makes the kind in any thread. */
export interface Declared {
  kind: string | DeclaredKind;
  metrics: DeclaredMetric[];
  /** Of validation cases. */
  generator?: z.infer<typeof generatorSchema>;
  /** For each `file` of those: its text and that of its includes, by their paths from its folder. It comes first. */
  sources: Record<string, Record<string, string>>;
}
