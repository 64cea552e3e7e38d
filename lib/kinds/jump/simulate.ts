import type { Path } from "../../metrics/jump/paths.ts";
import type { Process } from "../../metrics/jump/rates.ts";
import { significant } from "../../system/figures.ts";
import { log } from "../../system/portable-math.ts";
import { below, type Random } from "../../system/random.ts";

const GRID_SIZE = 100;

/** The first seed of every simulation. Test and validation draws differ in it, whatever seed a user gives. */
export const STREAMS = { prior: 1, ratchet: 2, validation: 3 };

/** Generated rates have nine significant digits. */
export function rounded(value: number): number {
  return significant(value, 9);
}

/** Every `stride`-th of 100 even times from 0 to `horizon`. */
export function evenGrid(horizon: number, stride = 1): number[] {
  return Array.from({ length: Math.ceil(GRID_SIZE / stride) }, (_, at) => (at * stride * horizon) / (GRID_SIZE - 1));
}

/** An index in proportion to its weight. A negative weight, such as a rate matrix's diagonal, counts as 0. */
function pick(weights: number[], total: number, random: Random): number {
  let left = random() * total;
  let chosen = 0;
  for (let at = 0; at < weights.length && left >= 0; at++) {
    if (weights[at] <= 0) continue;
    left -= weights[at];
    chosen = at;
  }
  return chosen;
}

/** One exact path (Gillespie 1977), seen at `times`. With chance `noise`, a label is any other state instead. */
export function simulate({ rates, initial }: Process, times: number[], noise: number, random: Random): Path {
  const wait = (state: number) => -log(1 - random()) / Math.abs(rates[state][state]);
  let state = pick(initial, 1, random);
  let leaves = wait(state);
  const labels = new Array<number>(times.length);
  for (let at = 0; at < times.length; at++) {
    while (leaves < times[at]) {
      state = pick(rates[state], -rates[state][state], random);
      leaves += wait(state);
    }
    labels[at] = noise > 0 && random() < noise ? (state + 1 + below(random, rates.length - 1)) % rates.length : state;
  }
  return { times, labels };
}
