import type { Arrays } from "../../data/arrays.ts";
import { MEASURES } from "../../metrics/jump/catalog.ts";
import { stationaryEntropyProduction } from "../../metrics/jump/derived.ts";
import { frequencies, type Path } from "../../metrics/jump/paths.ts";
import { distributionProblem, ratesProblem } from "../../metrics/jump/rates.ts";
import { needNamed } from "../../system/errors.ts";
import { type Call, InvalidOutput } from "../contract.ts";
import type { Comparison, Scored } from "../kind.ts";
import { matrixOf, rowsOf, type Sample, toProcess, toSample } from "./sample.ts";
import type { Protocol } from "./spec.ts";

export async function predict(data: Arrays, _protocol: Protocol, call: Call): Promise<Arrays> {
  const states = data.states.data[0];
  const [rates, initial] = await call(data.shownGrid, data.shownValues, data.shownLengths, states);
  if (rates.shape.join() !== `${states},${states}`)
    throw new InvalidOutput(
      `returned a rate matrix of shape (${rates.shape.join(", ")}) for {case}, which has ${states} states`,
    );
  const problem = ratesProblem(rowsOf(rates));
  if (problem) throw new InvalidOutput(`returned a bad rate matrix for {case}: ${problem}`);
  const initialProblem = distributionProblem(initial.data, states);
  if (initialProblem) throw new InvalidOutput(`returned a bad initial distribution for {case}: ${initialProblem}`);
  return { rates, initial };
}

/** The paths that an estimate is compared with: the held-out ones, where the case has any. */
export function scoredPaths({ shown, heldOut }: Sample): Path[] {
  return heldOut.length > 0 ? heldOut : shown;
}

/** Each side is (rate matrix, initial distribution). The truth has null for what the dataset lacks. */
export function compare(data: Arrays): Comparison {
  return {
    truth: [data.rates ?? null, data.initial ?? null],
    output: (prediction) => [matrixOf(toProcess(prediction).rates), prediction.initial],
    arguments: () => [data.shownGrid, data.shownValues, data.shownLengths, data.states.data[0]],
  };
}

export function score(data: Arrays, prediction: Arrays, _protocol: Protocol, ids: string[]): Scored {
  const sample = toSample(data);
  const paths = scoredPaths(sample);
  const observed = ids.some((id) => id.startsWith("hellinger")) ? frequencies(paths, sample.states) : undefined;
  const comparison = { truth: sample.truth, estimate: toProcess(prediction), paths, observed };
  const values = ids.map((id) => needNamed("metric", id, MEASURES).compute(comparison));
  const unknown = ids.filter((_, at) => values[at] === undefined);
  const notes = [];
  if (unknown.length > 0)
    notes.push(`undefined without the true process: ${unknown.join(", ")}; use hellinger-paths or transition-loss`);
  if (observed?.pooled)
    notes.push("the paths share no grid, so neighbouring snapshots are pooled for Hellinger distances");
  const entropy = stationaryEntropyProduction(comparison.estimate.rates);
  const estimate = Number.isFinite(entropy) ? entropy : null;
  return { metrics: Object.fromEntries(ids.map((id, at) => [id, values[at] ?? null])), estimate, notes };
}

/** Most metrics need the true process, and the transition loss needs a path with two snapshots. */
export function undefinedMetrics(data: Arrays): string[] {
  const sample = toSample(data);
  const { rates, initial } = sample.truth;
  const hasPair = scoredPaths(sample).some(({ times }) => times.length > 1);
  return [
    ...(rates ? [] : ["rate-rmse"]),
    ...(initial ? [] : ["cross-entropy", "argmax-cross-entropy", "initial-rmse"]),
    ...(rates && initial ? [] : ["hellinger-models"]),
    ...(hasPair ? [] : ["transition-loss"]),
  ];
}

export function describe(): string[] {
  return [
    "A program gets snapshots of many paths of one Markov jump process, and estimates its rate matrix and initial distribution.",
    "Labels may be wrong, and any number of jumps may lie between two snapshots.",
    "Each batch of paths is a case of its own, so nothing carries over from one batch to the next.",
    "The diagonal is reset to minus the rest of its row. A negative rate, or probabilities that do not sum to 1, fail the case.",
  ];
}
