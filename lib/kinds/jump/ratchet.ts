import { type Ratchet, ratchetRates } from "../../metrics/jump/ratchet.ts";
import { withDiagonal } from "../../metrics/jump/rates.ts";
import { stationary } from "../../metrics/jump/stationary.ts";
import { seeded } from "../../system/random.ts";
import type { Case } from "../kind.ts";
import type { Sample } from "./sample.ts";
import { evenGrid, rounded, STREAMS, simulate } from "./simulate.ts";
import type { DatasetOf } from "./spec.ts";

export type RatchetRecipe = Ratchet &
  Pick<DatasetOf<"ratchet">, "format" | "paths" | "stride" | "noise"> & { seeds: number[] };

const HORIZON = 2.5;

/** Each batch is a case of its own. Within one case, a program could remember the earlier batches and pool them. */
export function batchId(process: string, batch: number): string {
  return `${process}-batch-${String(batch + 1).padStart(2, "0")}`;
}

export function listRatchet({ seed, V: potentials, batches, ...rest }: DatasetOf<"ratchet">): Case<RatchetRecipe>[] {
  return potentials.flatMap((V) =>
    Array.from({ length: batches }, (_, batch) => ({
      id: batchId(`V${V}`, batch),
      family: `V${V}`,
      files: [],
      recipe: { ...rest, V, seeds: [STREAMS.ratchet, seed, Math.round(V * 1e6), batch] },
    })),
  );
}

/** Paths from a stationary start, on one even grid. */
export function sampleRatchet(recipe: RatchetRecipe): Sample {
  const rates = withDiagonal(ratchetRates(recipe).map((row) => row.map(rounded)));
  const truth = { rates, initial: stationary(rates) };
  const times = evenGrid(HORIZON, recipe.stride);
  const random = seeded(...recipe.seeds);
  const shown = Array.from({ length: recipe.paths }, () => simulate(truth, times, recipe.noise, random));
  return { states: rates.length, shown, heldOut: [], truth };
}
