import * as z from "zod";
import { lineSchema } from "./quoting.ts";

const names = (what: string) => z.array(z.string()).min(1).optional().describe(what);

const boardSchema = z
  .strictObject({
    id: z.string().regex(/^[a-z0-9]+(-[a-z0-9]+)*$/, "must be lower-case letters, digits and hyphens"),
    title: lineSchema,
    families: names("Only these families"),
    cases: names("Only these cases: ids, or how they begin"),
    without: names("Leave out these cases: ids, or how they begin"),
  })
  .refine(({ families, cases, without }) => families || cases || without, 'needs "families", "cases" or "without"');

export const boardsSchema = z
  .array(boardSchema)
  .refine(
    (boards) => new Set(["full", ...boards.map(({ id }) => id)]).size > boards.length,
    'each board needs an id of its own, and "full" is taken',
  )
  .default([])
  .describe("Boards on part of the cases, beside the full one");

export type BoardSpec = z.infer<typeof boardSchema>;
