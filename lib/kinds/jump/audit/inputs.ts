import { sum } from "simple-statistics";
import { withDiagonal } from "../../../metrics/jump/rates.ts";
import { below, type Random } from "../../../system/random.ts";
import { cuts, roundings } from "../../audit-inputs.ts";
import { simulate } from "../simulate.ts";

/** The argument of `scoreRates`. A vector has only the parts that its metrics read. */
export interface Estimate {
  truth: number[][];
  estimate: number[][];
  initial: { truth: number[]; estimate: number[] };
  times: number[];
  paths: number[][];
}

function normalised(weights: number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => (total > 0 ? weight / total : 1 / weights.length));
}

/** Two unrelated processes, often with rates and probabilities of 0, and a few paths of the true one. */
export function generate(random: Random, size: number): Estimate {
  const states = 2 + below(random, Math.min(5, size / 3));
  const zeros = [0.3][below(random, 2)] ?? 0;
  const row = () => Array.from({ length: states }, () => (random() < zeros ? 0 : Number((2 * random()).toFixed(4))));
  const [truth, estimate] = [0, 1].map(() => withDiagonal(Array.from({ length: states }, row)));
  const initial = { truth: normalised(row()), estimate: normalised(row()) };
  const times = [0];
  for (let more = 1 + below(random, 5); more > 0; more--)
    times.push(times[times.length - 1] + (1 + below(random, 8)) / 8);
  const paths = Array.from({ length: 1 + below(random, Math.min(size, 20)) }, () =>
    Array.from(simulate({ rates: truth, initial: initial.truth }, times, 0, random).labels),
  );
  return { truth, estimate, initial, times, paths };
}

/** Only these states, in this order. A path through a state that is gone visits the first in its place. */
export function withStates(input: Estimate, states: number[]): Estimate {
  const pick = (row: number[]) => states.map((state) => row[state]);
  const [truth, estimate] = [input.truth, input.estimate].map((rates) =>
    withDiagonal(states.map((state) => pick(rates[state]))),
  );
  return {
    truth,
    estimate,
    initial: { truth: normalised(pick(input.initial.truth)), estimate: normalised(pick(input.initial.estimate)) },
    times: input.times,
    paths: input.paths.map((labels) => labels.map((label) => Math.max(0, states.indexOf(label)))),
  };
}

export function withRates(input: Estimate, change: (rate: number) => number): Estimate {
  const [truth, estimate] = [input.truth, input.estimate].map((rates) =>
    withDiagonal(rates.map((row) => row.map(change))),
  );
  return { ...input, truth, estimate };
}

export function* simpler(input: Estimate): Generator<Estimate> {
  const { truth, estimate, times, paths } = input;
  for (const cut of cuts(truth.length, 2)) yield withStates(input, cut([...truth.keys()]));
  for (const cut of cuts(paths.length)) yield { ...input, paths: cut(paths) };
  for (const cut of cuts(times.length)) yield { ...input, times: cut(times), paths: paths.map(cut) };
  const offDiagonal = [truth, estimate].flatMap((rates) => rates.flatMap((row, i) => row.toSpliced(i, 1)));
  for (const round of roundings(offDiagonal)) yield withRates(input, round);
}
