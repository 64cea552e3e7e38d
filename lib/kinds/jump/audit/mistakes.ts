import { mean, rootMeanSquare } from "simple-statistics";
import { hellinger } from "../../../metrics/jump/distances.ts";
import { marginals } from "../../../metrics/jump/marginals.ts";
import { frequencies } from "../../../metrics/jump/paths.ts";
import { checkedPaths, scoreRates } from "../../../metrics/jump/score.ts";
import type { Mistake } from "../../auditor.ts";
import type { Estimate } from "./inputs.ts";

/** The Hellinger distance at each time, from the true process or from the paths. */
export function distancesOf(metric: string, { truth, estimate, initial, times, paths }: Estimate): number[] {
  const against =
    metric === "hellinger-models"
      ? marginals({ rates: truth, initial: initial.truth }, times)
      : frequencies(checkedPaths(paths, times, estimate.length), estimate.length).shares;
  return marginals({ rates: estimate, initial: initial.estimate }, times).map((p, at) => hellinger(p, against[at]));
}

export function withTheDiagonal({ truth, estimate }: Pick<Estimate, "truth" | "estimate">): number {
  return rootMeanSquare(truth.flatMap((row, i) => row.map((rate, j) => estimate[i][j] - rate)));
}

export function mistakes(metric: string): Mistake<Estimate>[] {
  const score = (input: Estimate) => scoreRates(input)[metric] as number;
  const errors = ({ truth, estimate }: Estimate) =>
    truth.flatMap((row, i) => row.map((rate, j) => ({ rate, error: estimate[i][j] - rate })).toSpliced(i, 1));
  const inBits = { "another scale: it gives bits, not nats": (input: Estimate) => score(input) / Math.LN2 };
  const distances = {
    "a root taken after pooling the times, not for each one": (input: Estimate) =>
      rootMeanSquare(distancesOf(metric, input)),
    "no factor ½ under the root": (input: Estimate) => score(input) * Math.SQRT2,
    "a missing root: it averages squared distances": (input: Estimate) =>
      rootMeanSquare(distancesOf(metric, input)) ** 2,
    "the first time left out": (input: Estimate) =>
      input.times.length > 1 ? mean(distancesOf(metric, input).slice(1)) : null,
  };
  const usual: Record<string, Record<string, (input: Estimate) => number | null>> = {
    "rate-rmse": {
      "the diagonal is included": withTheDiagonal,
      "a division by K², not by the K(K − 1) rates": (input) => score(input) * Math.sqrt(1 - 1 / input.truth.length),
      "true rates of 0 are left out": (input) => {
        const kept = errors(input).filter(({ rate }) => rate > 0);
        return kept.length > 0 ? rootMeanSquare(kept.map(({ error }) => error)) : null;
      },
      "absolute errors for squared ones": (input) => mean(errors(input).map(({ error }) => Math.abs(error))),
    },
    "cross-entropy": {
      ...inBits,
      "the Kullback-Leibler divergence: it subtracts the true entropy": (input) =>
        score(input) - score({ ...input, initial: { ...input.initial, estimate: input.initial.truth } }),
    },
    "argmax-cross-entropy": inBits,
    "hellinger-models": distances,
    "hellinger-paths": distances,
    "transition-loss": {
      ...inBits,
      "a sum over the transitions, not their mean": (input) =>
        score(input) * input.paths.length * (input.times.length - 1),
    },
  };
  return Object.entries(usual[metric] ?? {}).map(([name, score]) => ({ name, score }));
}
