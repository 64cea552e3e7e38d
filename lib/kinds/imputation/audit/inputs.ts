import { normal } from "../../../system/distributions.ts";
import { below, between, type Random } from "../../../system/random.ts";
import { cuts, roundings } from "../../audit-inputs.ts";

/** [window][step][column] */
export type Cube = number[][][];

export interface Filled {
  /** NaN where no value was recorded. */
  truth: Cube;
  prediction: Cube;
  mask: Cube;
}

export function mapCells(cube: Cube, change: (cell: number, window: number, step: number, column: number) => number) {
  return cube.map((steps, window) => steps.map((row, step) => row.map((cell, at) => change(cell, window, step, at))));
}

export function onEach({ truth, prediction, mask }: Filled, change: (cube: Cube) => Cube): Filled {
  return { truth: change(truth), prediction: change(prediction), mask: change(mask) };
}

/** The same change to every true and every predicted value. */
export function onValues(input: Filled, change: (value: number) => number): Filled {
  return { ...input, truth: mapCells(input.truth, change), prediction: mapCells(input.prediction, change) };
}

/** Some metric is then undefined for the window, and the conventions do not say what a mean makes of that. */
export function hasEmptyWindow({ truth, mask }: Filled): boolean {
  return mapCells(truth, (value, w, s, c) => mask[w][s][c] * value).some((steps) => !steps.flat().some(Boolean));
}

/** Windows with unequal numbers of hidden cells, and predictions that are wrong in the visible ones too. */
export function generate(random: Random, size: number): Filled {
  const [windows, columns] = [1 + below(random, Math.min(4, size / 2)), 1 + below(random, Math.min(3, size / 4))];
  const steps = Math.ceil(size / windows / columns);
  const noise = normal(random);
  const [level, share] = [[10][below(random, 4)] ?? 0, between(random, 0.2, 0.8)];
  const cube = (cell: () => number) =>
    Array.from({ length: windows }, () => Array.from({ length: steps }, () => Array.from({ length: columns }, cell)));
  for (;;) {
    const [truth, prediction] = [0, 1].map(() => cube(() => Number((level + 2 * noise()).toFixed(1)) + 0));
    const input = { truth, prediction, mask: cube(() => Number(random() < share)) };
    if (!hasEmptyWindow(input)) return input;
  }
}

export function* simpler(input: Filled): Generator<Filled> {
  const { truth, prediction } = input;
  for (const cut of cuts(truth.length)) yield onEach(input, cut);
  for (const cut of cuts(truth[0].length)) yield onEach(input, (cube) => cube.map(cut));
  for (const cut of cuts(truth[0][0].length)) yield onEach(input, (cube) => cube.map((steps) => steps.map(cut)));
  for (const round of roundings([truth, prediction].flat(3))) yield onValues(input, round);
}
