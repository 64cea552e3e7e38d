import { mean, sampleStandardDeviation } from "simple-statistics";
import { InputError } from "../../system/errors.ts";
import type { Scores } from "../metric.ts";
import { MEASURES } from "./catalog.ts";
import { rateRmse } from "./distances.ts";
import { frequencies, type Path } from "./paths.ts";
import { checkedDistribution, checkedRates, checkedTimes, type Rates, type Rows } from "./rates.ts";

/** Each metric is reported when what it needs is given. */
export interface RatesInput {
  /** K rows of K rates. The diagonal is ignored. */
  truth?: Rows;
  estimate: Rows;
  initial?: { truth?: ArrayLike<number>; estimate?: ArrayLike<number> };
  /** The times over which Hellinger distances are averaged. */
  times?: ArrayLike<number>;
  /** Observed labels: a row a path, a column for each of `times`. */
  paths?: Rows;
}

/** Rows of labels on one grid, as paths. */
export function checkedPaths(rows: Rows, times: number[] | undefined, states: number): Path[] {
  if (!times) throw new InputError('paths: "times" must give the time of each column');
  if (!rows?.length) throw new InputError("paths: there are none");
  return Array.from(rows, (labels, path) => {
    if (labels?.length !== times.length)
      throw new InputError(`paths[${path}] has ${labels?.length ?? "no"} labels for ${times.length} times`);
    for (let at = 0; at < times.length; at++) {
      if (!(Number.isInteger(labels[at]) && labels[at] >= 0 && labels[at] < states))
        throw new InputError(`paths[${path}][${at}] is ${labels[at]}; labels run from 0 to ${states - 1}`);
    }
    return { times, labels };
  });
}

/**
 * The errors of an estimated jump process.
 *
 * @example scoreRates({ truth: [[-1, 1], [1, -1]], estimate: [[-2, 2], [0, 0]] }) // { "rate-rmse": 1 }
 */
export function scoreRates(input: RatesInput): Scores {
  const trueRates = input.truth && checkedRates(input.truth, "truth");
  const rates = checkedRates(input.estimate, "estimate", trueRates?.length);
  const initialOf = (side: "truth" | "estimate") =>
    input.initial?.[side] && checkedDistribution(input.initial[side], `initial.${side}`, rates.length);
  const times = input.times && checkedTimes(input.times, "times");
  const paths = input.paths && checkedPaths(input.paths, times, rates.length);
  const comparison = {
    truth: { rates: trueRates, initial: initialOf("truth") },
    estimate: { rates, initial: initialOf("estimate") },
    paths,
    observed: paths ? frequencies(paths, rates.length) : times && { times },
  };
  const scores: Scores = {};
  for (const { id, compute } of MEASURES) {
    const value = compute(comparison);
    if (value !== undefined) scores[id] = value;
  }
  if (Object.keys(scores).length === 0) throw new InputError('nothing to compare with: give "truth" or "paths"');
  return scores;
}

/** The mean of some rate matrices, entry by entry. */
export function meanRates(all: Rates[]): Rates {
  return all[0].map((row, i) => row.map((_, j) => mean(all.map((rates) => rates[i][j]))));
}

/**
 * Estimates of one process from several batches: the mean of their RMSEs, its sample deviation, and the RMSE of the
 * mean matrix, which OpenFIM reports and which is never larger.
 */
export function scoreRateBatches({ truth, estimates }: { truth: Rows; estimates: ArrayLike<Rows> }): Scores {
  const rates = checkedRates(truth, "truth");
  if (!estimates?.length) throw new InputError("estimates: there are none");
  const all = Array.from(estimates, (rows, at) => checkedRates(rows, `estimates[${at}]`, rates.length));
  const errors = all.map((estimate) => rateRmse(rates, estimate));
  return {
    "rate-rmse": mean(errors),
    "rate-rmse-sd": errors.length > 1 ? sampleStandardDeviation(errors) : null,
    "rate-rmse-of-mean": rateRmse(rates, meanRates(all)),
  };
}
