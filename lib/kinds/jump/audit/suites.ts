import { ndarray } from "../../../data/arrays.ts";
import { JUMP_METRICS } from "../../../metrics/jump/catalog.ts";
import { describeRates } from "../../../metrics/jump/derived.ts";
import { ratchetParameters } from "../../../metrics/jump/ratchet.ts";
import { scoreRateBatches, scoreRates } from "../../../metrics/jump/score.ts";
import type { Scores } from "../../../metrics/metric.ts";
import { jsonFile, realRows, wholeRows } from "../../audit-inputs.ts";
import type { Signature, Suite } from "../../auditor.ts";
import { type Estimate, generate, simpler, withRates, withStates } from "./inputs.ts";
import { mistakes } from "./mistakes.ts";
import { CONVENTION, ESTIMATES, type Given, vectorsBy } from "./vectors.ts";

const UPSTREAM = "FIM4Science/OpenFIM@cee2bb5";
const INITIAL: Signature = { truth: ["true_initial"], prediction: ["initial"] };
const SIGNATURES: Record<string, Signature> = {
  "rate-rmse": { truth: ["true_rates"], prediction: ["rates"] },
  "hellinger-models": { truth: ["true_rates", "true_initial"], prediction: ["rates", "initial"], others: ["times"] },
  "hellinger-paths": { truth: ["paths"], prediction: ["rates", "initial"], others: ["times"] },
  "transition-loss": { truth: [], prediction: ["rates"], others: ["paths", "times"] },
};
const list = (values: number[]) => ndarray(Float64Array.from(values));
const tiesAtTop = (values: number[]) => values.filter((value) => value === Math.max(...values)).length > 1;

export const ofEstimates: Suite<Estimate> = {
  id: "estimates",
  conventions: { [CONVENTION]: { upstream: UPSTREAM, metrics: JUMP_METRICS.map(({ id }) => id) } },
  tolerance: 1e-7,
  vectors: () => vectorsBy(ESTIMATES),
  score: scoreRates,
  unit: "state",
  size: ({ estimate }) => estimate.length,
  probe: {
    generate(random, size) {
      // With two likeliest states, which one counts would depend on their order.
      for (;;) {
        const input = generate(random, size);
        if (!tiesAtTop(input.initial.truth)) return input;
      }
    },
    simpler,
    traits: {
      "a true rate of 0": ({ truth }) => truth.flat().includes(0),
      "an estimated rate of 0": ({ estimate }) => estimate.flat().includes(0),
      "an estimated probability of 0": ({ initial }) => initial.estimate.includes(0),
      "more than two states": ({ truth }) => truth.length > 2,
    },
    signature: (metric) => SIGNATURES[metric] ?? INITIAL,
    arguments: {
      true_rates: ({ truth }) => realRows(truth),
      rates: ({ estimate }) => realRows(estimate),
      true_initial: ({ initial }) => list(initial.truth),
      initial: ({ initial }) => list(initial.estimate),
      times: ({ times }) => list(times),
      paths: ({ paths }) => wholeRows(paths),
    },
    mistakes,
    save(input, metric) {
      const { truth, estimate } = input;
      return { ...jsonFile(metric === "rate-rmse" ? { truth, estimate } : input), options: [] };
    },
    perfect: (input) => ({
      ...input,
      estimate: input.truth,
      initial: { ...input.initial, estimate: input.initial.truth },
    }),
    invariances: {
      "renaming the states": (input) =>
        withStates(
          input,
          input.truth.map((_, at, { length }) => (at + 1) % length),
        ),
      "rescaling time": (input) => ({
        ...withRates(input, (rate) => rate / 4),
        times: input.times.map((time) => 4 * time),
      }),
    },
    promises(property, metric) {
      // The others keep the entropy of the truth, or the noise of the paths.
      if (property === "perfect") return ["rate-rmse", "initial-rmse", "hellinger-models"].includes(metric);
      return property !== "rescaling time" || metric !== "rate-rmse";
    },
  },
};

type Derivation = () => Scores;

/** Each input computes its own figures, since each kind of line has another function behind it. */
const derivedVectors = () =>
  vectorsBy<Derivation>({
    rmse: (given, { of_mean_estimate, std }) => [
      [() => scoreRateBatches(given), { "rate-rmse-of-mean": of_mean_estimate, "rate-rmse-sd": std }],
    ],
    spectrum: ({ rate_matrix: rates }, { relaxation_time }) => [
      [() => ({ "relaxation-time": describeRates({ rates }).relaxationTime }), { "relaxation-time": relaxation_time }],
    ],
    entropy: (given, { stationary_rate, mean_rate }) => [
      [
        () => entropyOf(given),
        { "entropy-production": Number(stationary_rate), "mean-entropy-production": Number(mean_rate) },
      ],
    ],
    dfr_parameters: ({ rate_matrix }, { V, r, b }) => [
      [() => ratchetFigures(ratchetParameters(rate_matrix)), ratchetFigures({ V, r, b })],
    ],
  });

const ratchetFigures = ({ V, r, b }: Scores): Scores => ({ "ratchet-v": V, "ratchet-r": r, "ratchet-b": b });

function entropyOf({ rate_matrix: rates, initial, end_time, grid_size }: Given): Scores {
  const times = Array.from({ length: grid_size }, (_, at) => (end_time * at) / (grid_size - 1));
  const { entropyProduction, meanEntropyProduction } = describeRates({ rates, initial, times });
  return { "entropy-production": entropyProduction, "mean-entropy-production": meanEntropyProduction };
}

/** Figures that the library derives from estimates, and that papers quote, but that rank nothing. */
export const ofDerived: Suite<Derivation> = {
  id: "derived",
  conventions: {
    [CONVENTION]: {
      upstream: UPSTREAM,
      metrics: [
        ...["rate-rmse-of-mean", "rate-rmse-sd", "relaxation-time", "entropy-production", "mean-entropy-production"],
        ...["ratchet-v", "ratchet-r", "ratchet-b"],
      ],
    },
  },
  tolerance: 1e-7,
  vectors: derivedVectors,
  score: (derive) => derive(),
  unit: "input",
  size: () => 1,
};
