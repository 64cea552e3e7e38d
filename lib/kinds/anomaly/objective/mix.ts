// How often each type is injected. Series of different sorts go wrong in different ways, so each sort has its own mix.
// The weights were chosen by the labels of TSB-AD's univariate tuning list; docs/performance.md has what they reach.
import { type Scene, TYPES, type Type } from "./anomalies.ts";
import type { Traits } from "./traits.ts";

export type Mix = Partial<Record<Type, number>>;

/** A training part of fewer steps is short. */
const SHORT = 1000;
/** A channel whose noise is this much of its spread is little but noise. */
const NOISY = 0.7;

const SORTS = ["spiky", "noisy", "short and cyclic", "cyclic", "short", "other"] as const;

/** In percent, for each of the sorts. */
const WEIGHTS: Record<Type, number[]> = {
  spike: [30, 42, 44, 6, 5, 11],
  "dense-spikes": [48, 26, 6, 2, 4, 1],
  burst: [2, 4, 7, 5, 5, 19],
  turbulence: [2, 2, 4, 4, 10, 9],
  "wide-label": [3, 4, 11, 33, 14, 32],
  level: [2, 4, 3, 3, 24, 3],
  lasting: [3, 8, 3, 4, 16, 6],
  shape: [6, 4, 12, 28, 8, 7],
  noise: [2, 3, 4, 5, 4, 3],
  recurring: [2, 3, 6, 10, 10, 9],
  // On top of the others, and only with several channels.
  "broken-link": [18, 18, 18, 18, 18, 18],
};

function sortOf({ spikes, period }: Scene, { noise, spread }: Traits, steps: number): (typeof SORTS)[number] {
  if (spikes.length > 0) return "spiky";
  if (period) return steps < SHORT ? "short and cyclic" : "cyclic";
  if (noise > NOISY * spread) return "noisy";
  return steps < SHORT ? "short" : "other";
}

/** The last argument is the shape of the training part that the case is made from. */
export function mixFor(scene: Scene, traits: Traits, [steps, channels]: number[]): Mix {
  const sort = SORTS.indexOf(sortOf(scene, traits, steps));
  const types = TYPES.filter((type) => channels > 1 || type !== "broken-link");
  return Object.fromEntries(types.map((type) => [type, WEIGHTS[type][sort]]));
}

/** The type at `draw`, from 0 to 1, of the way through the mix. */
export function typeAt(mix: Mix, draw: number): Type {
  let left = draw * TYPES.reduce((sum, type) => sum + (mix[type] ?? 0), 0);
  return TYPES.find((type) => {
    left -= mix[type] ?? 0;
    return left < 0;
  }) as Type;
}
