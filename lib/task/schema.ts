import * as z from "zod";
import { kindSchema, metricSchema } from "../kinds/declared/spec.ts";
import type { Kind } from "../kinds/kind.ts";
import { KINDS, kindOf } from "../kinds/registry.ts";
import { baselineSchema } from "./baselines.ts";
import { boardsSchema } from "./boards.ts";

const SIZE = /^(\d+(?:\.\d+)?) ?([MG])i?B$/i;

function bytesOf(size: string): number {
  const [, amount, unit] = SIZE.exec(size) as RegExpExecArray;
  return Math.round(Number(amount) * 2 ** (unit.toUpperCase() === "G" ? 30 : 20));
}

export const limitsSchema = z.strictObject({
  seconds: z.number().positive().default(1800).describe("For one case"),
  memory: z
    .string()
    .regex(SIZE, "must be a size such as 8 GiB or 512 MiB")
    .transform(bytesOf)
    .refine((bytes) => bytes >= 128 * 2 ** 20, "must be at least 128 MiB, which an interpreter needs")
    .prefault("8 GiB")
    .describe("For one case"),
});

export type Limits = z.infer<typeof limitsSchema>;

/** A task of one kind, once its `extends` has been merged in. */
export function taskSchema(kind: Kind) {
  return z.strictObject({
    extends: z.string().optional().describe("A task's id or file. Mappings merge key by key; lists are replaced"),
    title: z.string().min(1),
    description: z.string().optional(),
    role: z
      .enum(["benchmark", "demo", "tuning"])
      .optional()
      .describe("Demos and tuning lists stand apart from the benchmarks on the site. It is not inherited"),
    kind: z.literal(kind.id),
    protocol: kind.protocol.prefault({}),
    datasets: z.array(kind.dataset).min(1),
    metrics: z
      .array(z.enum(kind.metrics.map(({ id }) => id)))
      .min(1)
      .describe("The first one ranks"),
    aggregate: z
      .enum(["cases", "families", "skill"])
      .default("cases")
      .describe("The mean of cases, the mean of family means, or skill against the reference"),
    reference: z
      .string()
      .optional()
      .describe("For skill: the name of the baseline program that errors are measured against"),
    limits: limitsSchema.prefault({}),
    objective: (kind.validation?.objective ?? z.strictObject({})).prefault({}),
    baselines: z.array(baselineSchema).default([]),
    boards: boardsSchema,
  });
}

export type Spec = z.infer<ReturnType<typeof taskSchema>>;

/** For editors. A file that extends another may leave out any key. */
export function taskJsonSchema(): object {
  const metricsOf = ({ metrics }: Kind) =>
    z
      .array(z.union([metricSchema, ...metrics.map(({ id }) => z.literal(id))]))
      .min(1)
      .describe("The first one ranks");
  const own = kindOf({
    kind: kindSchema.parse({ file: "own.py", function: "own" }),
    metrics: [],
    sources: { "own.py": { "": "" } },
  });
  const variants = [...KINDS, own]
    .map((kind) => taskSchema(kind).extend({ metrics: metricsOf(kind), ...(kind === own && { kind: kindSchema }) }))
    .flatMap((schema) => [schema, schema.partial().required({ extends: true })]);
  return z.toJSONSchema(z.union(variants).meta({ title: "Podium task" }), {
    io: "input",
    target: "draft-7",
    reused: "ref",
  });
}
