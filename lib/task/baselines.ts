import * as z from "zod";
import { sourceSchema } from "../data/source.ts";

export const baselineSchema = z
  .strictObject({
    program: z.string().optional().describe("A program's path from the task file, or the name of a packaged one"),
    name: z.string().optional(),
    params: z.record(z.string(), z.unknown()).optional(),
    scores: sourceSchema.optional().describe("A table of published scores: a row a case, a column a method"),
    metric: z.string().optional().describe("The metric that the table holds"),
    cite: z.string().optional().describe("Where the scores were published"),
  })
  .refine(({ program, scores }) => !program !== !scores, 'a baseline has either "program" or "scores"')
  .refine(({ scores, metric, cite }) => !scores || (metric && cite), 'published scores need "metric" and "cite"');

export type Baseline = z.infer<typeof baselineSchema>;
