import * as z from "zod";
import { digestOf } from "../data/digest.ts";
import type { CaseResult } from "../run/results.ts";
import type { Program } from "../sandbox/program.ts";
import { citationSchema, lineSchema, nameSchema, noteSchema } from "../task/quoting.ts";

const count = z.int().min(0);

/** How a program came to be. All of it is the submitter's word. */
const provenanceSchema = z.strictObject({
  writtenBy: z.enum(["model", "person"]).optional(),
  model: lineSchema.optional(),
  /** The search that found it, such as `podium evolve, population`. */
  search: lineSchema.optional(),
  /** How many candidates were scored on the way. */
  attempts: count.optional(),
  /** How often it, or an ancestor, was scored on test cases. */
  testLooks: count.optional(),
  /** The data that guided its choices. An empty list says that none did. */
  tunedOn: z.array(lineSchema).max(100).optional(),
  /** The published method that it rebuilds from a description. Its figures are not that paper's. */
  reconstructs: lineSchema.optional(),
  tokens: count.optional(),
  /** In US dollars. */
  cost: z.number().min(0).optional(),
  /** From the first program to this one, each with its score on the search's own objective. */
  lineage: z
    .array(z.strictObject({ attempt: count, score: z.number().nullable(), summary: lineSchema.optional() }))
    .max(2000)
    .optional(),
});

const environmentSchema = z.strictObject({
  podium: lineSchema,
  /** Of the interpreter and its packages. */
  versions: z.record(lineSchema, lineSchema),
  hardware: lineSchema,
  limits: z.strictObject({ seconds: z.number().positive(), memory: z.number().positive() }),
  sandboxed: z.boolean(),
});

const common = {
  version: z.literal(1),
  name: nameSchema,
  task: lineSchema,
  fingerprint: lineSchema,
  date: z.iso.date(),
  author: lineSchema.optional(),
  description: lineSchema.optional(),
  /** Of the figures as they were written. It shows a careless edit where `verify` reruns only some cases. */
  checksum: lineSchema.optional(),
};

const quoted = { sources: z.array(citationSchema).min(1).max(100), notes: z.array(noteSchema).max(5000).default([]) };

/** The content of `entry.json`. */
export const entrySchema = z.discriminatedUnion("evidence", [
  z.strictObject({
    ...common,
    evidence: z.literal("run"),
    link: citationSchema.shape.link,
    provenance: provenanceSchema,
    program: z.strictObject({
      main: lineSchema,
      /** Paths under `source/`. */
      files: z.array(lineSchema).min(1).max(2000),
      params: z.record(z.string(), z.unknown()),
      digest: lineSchema,
    }),
    seeds: z
      .array(count)
      .min(1)
      .max(1000)
      .refine((seeds) => seeds.every((seed, at) => seed === at), "must count from 0, so that no lucky one is picked"),
    /** More than one where the entry was completed under other conditions. */
    environments: z.array(environmentSchema).min(1).max(100),
    /** It ran without a sandbox, and `verify` has since reproduced all of it in one. */
    verified: z.boolean().optional(),
  }),
  z.strictObject({ ...common, ...quoted, evidence: z.literal("outputs"), covers: z.enum(["whole", "test"]) }),
  z.strictObject({ ...common, ...quoted, evidence: z.literal("reported"), per: z.enum(["case", "family"]) }),
]);

export type Provenance = z.infer<typeof provenanceSchema>;

export type EntryInfo = z.infer<typeof entrySchema>;
export type Evidence = EntryInfo["evidence"];
export type InfoOf<Wanted extends Evidence> = Extract<EntryInfo, { evidence: Wanted }>;

/** A line of `scores.csv`: one case with one seed. Quoted figures have no time or digest. */
export interface CaseRow extends Pick<CaseResult, "status" | "metrics" | "tallies" | "message"> {
  case: string;
  family: string;
  seed: number;
  seconds?: number;
  digest?: string;
  /** The SHA-256 of the raw prediction. */
  output?: string;
  /** How the case departed from the published setting. */
  caveat?: string;
  /** What its reader and its metrics remarked on. */
  note?: string;
}

/** A figure quoted for a whole family, or with the family `""` for the whole task. */
export interface FamilyFigure {
  family: string;
  metric: string;
  value: number;
  std?: number;
}

export interface Entry {
  info: EntryInfo;
  rows: CaseRow[];
  /** In place of rows, where figures are quoted per family. */
  figures: FamilyFigure[];
  /** The frozen source, where the evidence is a run. */
  program?: Program;
}

/** Safe as one part of a path or an address on every system. Windows reserves the device names. */
const PLAIN = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9]([\w.-]*[\w-])?$/i;

/**
 * The folder of an entry: its name where that is plain, and otherwise what is plain in it with a hash.
 *
 * @example folderOf("../MOMENT (FT)") // "MOMENT-FT-" and six digits of a hash
 */
export function folderOf(name: string): string {
  if (PLAIN.test(name)) return name;
  return [...(name.match(/[a-z0-9]+/gi) ?? ["entry"]), digestOf(name).slice(0, 6)].join("-");
}
