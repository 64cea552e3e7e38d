import { extent } from "simple-statistics";
import { stationaryEntropyProduction } from "../../metrics/jump/derived.ts";
import { ratchetRates } from "../../metrics/jump/ratchet.ts";
import type { Case, Curve } from "../kind.ts";
import type { Recipe } from "./datasets.ts";

const STEPS = 30;

/** Entropy production against the potential, for ratchets that differ in nothing else. */
export function curve(cases: Case<Recipe>[]): Curve | undefined {
  const ratchets = cases.flatMap(({ family, recipe }) => (recipe.format === "ratchet" ? { family, ...recipe } : []));
  const [first] = ratchets;
  if (!ratchets.some(({ V }) => V !== first.V) || ratchets.some(({ r, b }) => r !== first.r || b !== first.b)) return;
  const [least, most] = extent(ratchets.map(({ V }) => V));
  const between = Array.from({ length: STEPS }, (_, step) => least + ((most - least) * step) / STEPS);
  const potentials = [...new Set([...between, ...ratchets.map(({ V }) => V)])].sort((a, b) => a - b);
  return {
    quantity: "Entropy production",
    setting: "Potential V",
    summary:
      "It is the rate in the stationary state, and is infinite for an estimate in which some jump has no way back.",
    families: Object.fromEntries(ratchets.map(({ family, V }) => [family, V])),
    // Without the rounding, V = 0 gives about 1e-32, which differs from one machine to the next.
    truth: potentials.map((V) => [V, Number(stationaryEntropyProduction(ratchetRates({ ...first, V }))?.toFixed(6))]),
  };
}
