import { test } from "uvu";
import * as assert from "uvu/assert";
import { describeRates, ratchetParameters, ratchetRates, scoreRateBatches, scoreRates } from "../../../lib/index.ts";
import { hellinger } from "../../../lib/metrics/jump/distances.ts";
import { marginals } from "../../../lib/metrics/jump/marginals.ts";
import { frequencies } from "../../../lib/metrics/jump/paths.ts";
import { estimateMjpParameters as counting } from "../../../tasks/jump/programs/counting.ts";
import { near, vectors } from "../../support.ts";

const course = (rates, initial, times) => marginals({ rates, initial }, times);
const distances = (a, b) => a.map((p, at) => hellinger(p, b[at]));

const COMPUTE = {
  dfr_matrix: (input) => ({ rate_matrix: ratchetRates(input) }),
  dfr_parameters: ({ rate_matrix }) => ratchetParameters(rate_matrix),
  spectrum({ rate_matrix: rates }) {
    const { relaxationTime, timeScales, firstPassage, ...rest } = describeRates({ rates });
    return { ...rest, relaxation_time: relaxationTime, time_scales: timeScales, first_passage: firstPassage };
  },
  rmse({ truth, estimates }) {
    const batches = scoreRateBatches({ truth, estimates });
    return {
      per_estimate: estimates.map((estimate) => scoreRates({ truth, estimate })["rate-rmse"]),
      of_mean_estimate: batches["rate-rmse-of-mean"],
      std: batches["rate-rmse-sd"],
    };
  },
  cross_entropy(initial) {
    const scores = scoreRates({ estimate: initial.truth.map(() => initial.truth), initial });
    return {
      cross_entropy: scores["cross-entropy"],
      argmax_cross_entropy: scores["argmax-cross-entropy"],
      rmse: scores["initial-rmse"],
    };
  },
  marginals: ({ rate_matrix, initial, times }) => ({ marginals: course(rate_matrix, initial, times) }),
  hellinger_models: ({ rate_matrix: estimate, initial, true_rate_matrix: truth, true_initial, times }) => ({
    per_time: distances(course(estimate, initial, times), course(truth, true_initial, times)),
    mean: scoreRates({ truth, estimate, initial: { truth: true_initial, estimate: initial }, times })[
      "hellinger-models"
    ],
  }),
  hellinger_paths({ rate_matrix: estimate, initial, times, paths }) {
    const { shares } = frequencies(
      paths.map((labels) => ({ times, labels })),
      initial.length,
    );
    return {
      per_time: distances(course(estimate, initial, times), shares),
      mean: scoreRates({ estimate, initial: { estimate: initial }, times, paths })["hellinger-paths"],
    };
  },
  entropy({ rate_matrix: rates, initial, end_time, grid_size }) {
    const times = Array.from({ length: grid_size }, (_, at) => (at * end_time) / (grid_size - 1));
    const derived = describeRates({ rates, initial, times });
    return { mean_rate: derived.meanEntropyProduction, stationary_rate: derived.entropyProduction };
  },
  counting({ observation_grid, observation_values, seq_lengths, n_states }) {
    const [rate_matrix, initial_distribution] = counting(observation_grid, observation_values, seq_lengths, n_states);
    return { rate_matrix, initial_distribution };
  },
};

const all = vectors("jump.jsonl");

for (const { name, kind, input, expected, tolerance } of all) {
  const wanted = JSON.parse(JSON.stringify(expected), (_, value) => (value === "Infinity" ? Infinity : value));
  test(name, () => near(COMPUTE[kind](input), wanted, tolerance));
}

test("each quantity has a vector", () => {
  assert.equal(new Set(all.map(({ kind }) => kind)), new Set(Object.keys(COMPUTE)));
});

test.run();
