import { normalised, type Process, stronglyConnected, withDiagonal } from "../../metrics/jump/rates.ts";
import { stationary } from "../../metrics/jump/stationary.ts";
import { gamma, normal } from "../../system/distributions.ts";
import { exp, log } from "../../system/portable-math.ts";
import { below, type Random, seeded } from "../../system/random.ts";
import type { Case } from "../kind.ts";
import type { Sample } from "./sample.ts";
import { evenGrid, rounded, STREAMS, simulate } from "./simulate.ts";
import type { DatasetOf, Setting } from "./spec.ts";

export interface PriorRecipe extends Setting {
  format: "prior";
  states: number;
  /** Further paths, which the program does not see. */
  heldOut: number;
  seeds: number[];
}

/** Taken in turn, so that any nine processes in a row have the prior's weights 1:1:1:1:5. */
const STATE_COUNTS = [6, 2, 6, 3, 6, 4, 6, 5, 6];
const CONCENTRATION = 50;
/** The log-normal's median and spread: nineteen rates in twenty lie between 0.03 and 3. */
const [LOG_MEDIAN, LOG_SPREAD] = [log(0.3), 1.2];

const square = (size: number, entry: (i: number, j: number) => number) =>
  Array.from({ length: size }, (_, i) => Array.from({ length: size }, (_, j) => (i === j ? 0 : entry(i, j))));
const mirrored = (rows: number[][]) => square(rows.length, (i, j) => rows[Math.min(i, j)][Math.max(i, j)]);

/** A rate for every pair of states, before any edge is removed. */
const RATE_LAWS: Record<Setting["rates"], (states: number, random: Random) => number[][]> = {
  beta(states, random) {
    const draw = gamma(random);
    return square(states, () => {
      const [a, b] = [1 + below(random, 2), [1, 3, 5, 10][below(random, 4)]].map(draw);
      return a / (a + b);
    });
  },
  "log-normal"(states, random) {
    const draw = normal(random, LOG_MEDIAN, LOG_SPREAD);
    return square(states, () => exp(draw()));
  },
  // Arrhenius rates, which obey detailed balance: a state's energy, less the barrier between the two states.
  reversible(states, random) {
    const draw = normal(random, 0, LOG_SPREAD / Math.SQRT2);
    const energies = Array.from({ length: states }, draw);
    const barriers = mirrored(square(states, draw));
    return square(states, (i, j) => exp(LOG_MEDIAN + energies[i] - barriers[i][j]));
  },
};

function drawEdges(states: number, bothWays: boolean, random: Random): number[][] {
  if (random() < 0.5) return square(states, () => 1);
  while (true) {
    const drawn = square(states, () => below(random, 2));
    const edges = bothWays ? mirrored(drawn) : drawn;
    if (stronglyConnected(edges)) return edges;
  }
}

/** One process of FIM-MJP's synthetic prior (Berghaus et al. 2024), or of a wider one. */
export function drawProcess(states: number, setting: Pick<Setting, "rates" | "scale">, random: Random): Process {
  const edges = drawEdges(states, setting.rates === "reversible", random);
  const drawn = RATE_LAWS[setting.rates](states, random);
  const rates = withDiagonal(square(states, (i, j) => rounded(edges[i][j] * drawn[i][j] * setting.scale)));
  if (random() < 0.5) return { rates, initial: stationary(rates) };
  const draw = gamma(random);
  return { rates, initial: normalised(rates.map(() => rounded(draw(CONCENTRATION)))) };
}

/** Draws how a process is observed, and returns the times of each path in turn. */
function drawGrid(horizon: number, random: Random): () => number[] {
  if (random() < 0.5) {
    const regular = evenGrid(horizon, 1 + below(random, 4));
    return () => regular;
  }
  const base = evenGrid(horizon);
  const chance = random() < 0.5 ? 0.25 : 0.5;
  return () => {
    while (true) {
      const kept = base.filter(() => random() < chance);
      if (kept.length > 0) return kept;
    }
  };
}

export function samplePrior(recipe: PriorRecipe): Sample {
  const random = seeded(...recipe.seeds);
  const truth = drawProcess(recipe.states, recipe, random);
  const nextTimes = drawGrid(recipe.horizon, random);
  const paths = (length: number) => Array.from({ length }, () => simulate(truth, nextTimes(), recipe.noise, random));
  return { states: recipe.states, shown: paths(recipe.paths), heldOut: paths(recipe.heldOut), truth };
}

/** The `at`-th process of a stream. Its family is its number of states. */
export function priorCase(setting: Setting, stream: number[], at: number, name?: string): Case<PriorRecipe> {
  const states = STATE_COUNTS[at % STATE_COUNTS.length];
  return {
    id: `${name ?? "process"}-${String(at + 1).padStart(3, "0")}`,
    family: `${states} states`,
    files: [],
    recipe: { format: "prior", ...setting, states, heldOut: 0, seeds: [...stream, at] },
  };
}

export function listPrior({ format: _, name, seed, processes, ...setting }: DatasetOf<"prior">): Case<PriorRecipe>[] {
  return Array.from({ length: processes }, (_, at) => {
    const source = priorCase(setting, [STREAMS.prior, seed], at, name);
    return name ? { ...source, family: `${name}, ${source.family}` } : source;
  });
}
