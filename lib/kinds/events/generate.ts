import { exp, log, square } from "../../system/portable-math.ts";
import { below, between, type Random, seeded } from "../../system/random.ts";
import type { Case } from "../kind.ts";
import type { Sequence, Split } from "./sequences.ts";
import type { DatasetOf } from "./spec.ts";

/** How much an event of mark `from` adds to the expected number of events of mark `to`, before scaling. */
const INFLUENCES = {
  "self-exciting": (from: number, to: number) => (from === to ? 1 : 0),
  "cross-exciting": (_from: number, _to: number, _marks: number, random: Random) => square(square(random())),
  cyclic: (from: number, to: number, marks: number) => (to === (from + 1) % marks ? 1 : -1),
  inhibiting: (from: number, to: number, _marks: number, random: Random) => (from === to ? -2 : between(random, -1, 1)),
};

export type HawkesFamily = keyof typeof INFLUENCES;
const HAWKES_FAMILIES = Object.keys(INFLUENCES) as HawkesFamily[];

const [LEAST_MARKS, MOST_MARKS] = [3, 10];
const [SHORTEST, LONGEST] = [40, 80];

export interface GeneratedRecipe {
  format: "generated";
  family: HawkesFamily;
  seeds: number[];
  train: number;
  test: number;
}

/** Mark k has the rate max(0, base[k] + Σ influence[m][k]·decay·exp(−decay·age)), over past events of any mark m. */
export interface Hawkes {
  base: number[];
  influence: number[][];
  decay: number;
}

export function listGenerated(
  { seed, repeats, train, test }: DatasetOf<"generated">,
  stream = 0,
): Case<GeneratedRecipe>[] {
  return HAWKES_FAMILIES.flatMap((family, at) =>
    Array.from({ length: repeats }, (_, repeat) => ({
      id: `${family}-${repeat + 1}`,
      family,
      files: [],
      recipe: { format: "generated" as const, family, seeds: [stream, seed, at, repeat], train, test },
    })),
  );
}

/** A process of the prior. No event has more than 0.85 offspring on average, so it cannot explode. */
function drawHawkes(family: HawkesFamily, random: Random): Hawkes {
  const marks = LEAST_MARKS + below(random, MOST_MARKS - LEAST_MARKS + 1);
  const offspring = between(random, 0.5, 0.85);
  const base = Array.from({ length: marks }, () => (0.1 + 2 * square(random())) / marks);
  const influence = base.map((_, from) => {
    const row = base.map((_rate, to) => INFLUENCES[family](from, to, marks, random));
    const excited = row.reduce((sum, each) => sum + Math.max(0, each), 0) || 1;
    return row.map((each) => offspring * (each > 0 ? each / excited : each / marks));
  });
  return { base, influence, decay: between(random, 0.5, 4) };
}

/** Ogata's thinning. Excitation only fades, so the rates without inhibition bound those until the next event. */
export function simulateHawkes({ base, influence, decay }: Hawkes, length: number, random: Random): Sequence {
  const sequence = { gaps: new Float64Array(length), marks: new Int32Array(length) };
  const excess = new Float64Array(base.length);
  for (let at = 0, gap = 0; at < length; ) {
    let bound = 0;
    for (let k = 0; k < base.length; k++) bound += base[k] + Math.max(0, excess[k]);
    const wait = -log(1 - random()) / bound;
    const fading = exp(-decay * wait);
    gap += wait;
    let mark = -1;
    for (let k = 0, left = bound * random(); k < base.length; k++) {
      excess[k] *= fading;
      left -= Math.max(0, base[k] + excess[k]);
      if (left < 0 && mark < 0) mark = k;
    }
    if (mark < 0) continue;
    for (let k = 0; k < base.length; k++) excess[k] += influence[mark][k] * decay;
    sequence.gaps[at] = at === 0 ? 0 : Math.round(gap * 1e6) / 1e6;
    sequence.marks[at++] = mark;
    gap = 0;
  }
  return sequence;
}

export function generateSplit({ family, seeds, train, test }: GeneratedRecipe): Split {
  const hawkes = drawHawkes(family, seeded(...seeds));
  const [context, targets] = [train, test].map((count, part) => {
    const random = seeded(...seeds, part);
    return Array.from({ length: count }, () =>
      simulateHawkes(hawkes, SHORTEST + below(random, LONGEST - SHORTEST + 1), random),
    );
  });
  return { numMarks: hawkes.base.length, context, targets };
}
