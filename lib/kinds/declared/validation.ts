// A declared kind is tuned on what its `training` function keeps of each case. Applied again, it gives an earlier cut.
import * as z from "zod";
import { type Arrays, ndarray } from "../../data/arrays.ts";
import type { Validation } from "../kind.ts";
import type { Recipe } from "./columns.ts";

const objective = z.strictObject({
  folds: z.int().min(1).max(1000).default(1).describe("Validation cases from each case, by applying training again"),
});

type Trial = { cuts: number };

/** How many times `training` is applied before `split`; 0 for a test case. */
export const cutsOf = (data: Arrays): number => data.cuts?.data[0] ?? 0;

export const validation: Validation<unknown, Recipe, z.infer<typeof objective>, Trial> = {
  objective,
  cases: (here, { folds }, _seed, _protocol, part) =>
    here.flatMap((source) =>
      Array.from({ length: folds }, (_, fold) => {
        const cuts = 1 + fold + (part === "holdout" ? folds : 0);
        return { ...source, id: `${source.id} (cut ${cuts})`, trial: { cuts } };
      }),
    ),
  origin: () => "what the task's training function keeps",
  derive: (data, { cuts }) => ({ ...data, cuts: ndarray(Int32Array.of(cuts)) }),
};
