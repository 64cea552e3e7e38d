import * as z from "zod";
import type { Case, Validation } from "../kind.ts";
import type { Recipe } from "./datasets.ts";
import { priorCase } from "./prior.ts";
import { describe } from "./protocol.ts";
import { STREAMS } from "./simulate.ts";
import { type Protocol, settingShape, withinReach } from "./spec.ts";

/** So that a task ranked on paths is validated on paths that the program has not seen. */
const HELD_OUT_PATHS = 75;

const objective = z.strictObject({
  cases: z.int().min(1).max(100_000).default(180).describe("How many processes, spread evenly over the settings"),
  settings: z
    .array(z.strictObject({ name: z.string().min(1), ...settingShape }).check(withinReach))
    .min(1)
    .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "two settings have one name")
    .prefault([{ name: "prior" }])
    .describe("Variants of the prior to draw from"),
});

export type Objective = z.infer<typeof objective>;

/** The draw is the whole case, so there is nothing left to derive. */
export type Trial = Record<string, never>;

/** Fresh draws of the prior. The task's own cases are not looked at, not even to count them. */
function cases(_here: Case<Recipe>[], { cases: count, settings }: Objective, seed: number): Case<Recipe, Trial>[] {
  return Array.from({ length: count }, (_, at) => {
    const turn = at % settings.length;
    const { name, ...setting } = settings[turn];
    const draw = priorCase(setting, [STREAMS.validation, seed, turn], Math.floor(at / settings.length), name);
    return { ...draw, recipe: { ...draw.recipe, heldOut: HELD_OUT_PATHS }, group: name, trial: {} };
  });
}

export const validation: Validation<Protocol, Recipe, Objective, Trial> = {
  objective,
  cases,
  derive: (data) => data,
  origin: () => "fresh draws of the prior, and none of the task's data",
  rules: describe,
};
