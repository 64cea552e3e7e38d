import * as z from "zod";
import type { Arrays } from "../../data/arrays.ts";
import { InputError } from "../../system/errors.ts";
import type { Case, Validation } from "../kind.ts";
import { type Recipe, withSettings } from "./datasets.ts";
import { listGenerated } from "./generate.ts";
import { describe } from "./protocol.ts";
import { toArrays, toSplit } from "./sequences.ts";
import type { Protocol } from "./spec.ts";

/** Keeps the prior's processes apart from those of any generated dataset, whatever its seed. */
const PRIOR_STREAM = 1;

const objective = z.strictObject({
  source: z
    .enum(["train", "prior"])
    .default("train")
    .describe("Held-out training sequences, or fresh Hawkes processes and none of the task's data"),
  folds: z.int().min(1).max(100).default(2).describe("Cases for each dataset, or for each family of the prior"),
});

export type Objective = z.infer<typeof objective>;

/** The pool's sequences are dealt into `parts`, and those of one part are forecast from the rest. */
export interface Trial {
  part: number;
  parts: number;
}

/** Even seeds forecast one half of the pool and odd seeds the other, so neighbouring seeds share no target. */
function cases(here: Case<Recipe>[], { source, folds }: Objective, seed: number, protocol: Protocol) {
  if (source === "prior") {
    const drawn = listGenerated({ format: "generated", seed, repeats: folds, train: 400, test: 0 }, PRIOR_STREAM);
    return withSettings(drawn, protocol).map((each) => ({ ...each, trial: { part: 0, parts: 2 } }));
  }
  return here.flatMap((each) =>
    Array.from(
      { length: folds },
      (_, fold): Case<Recipe, Trial> => ({
        ...each,
        id: `${each.id}-fold-${fold + 1}`,
        files: each.files.slice(0, 1),
        recipe: { ...each.recipe, poolOnly: true },
        trial: { part: 2 * fold + (seed & 1), parts: 2 * folds },
      }),
    ),
  );
}

function derive(data: Arrays, { part, parts }: Trial): Arrays {
  const { numMarks, context: pool } = toSplit(data);
  if (pool.length < parts)
    throw new InputError(`validation needs ${parts} training sequences, and a dataset has ${pool.length}`);
  return toArrays({
    numMarks,
    context: pool.filter((_, at) => at % parts !== part),
    targets: pool.filter((_, at) => at % parts === part),
  });
}

export const validation: Validation<Protocol, Recipe, Objective, Trial> = {
  objective,
  cases,
  derive,
  origin: ({ source }) =>
    source === "prior" ? "fresh Hawkes processes, and none of the task's data" : "held-out training sequences",
  // The later sentences are about reading the data, and name its benchmark.
  rules: (protocol) => describe(protocol).slice(0, 3),
};
