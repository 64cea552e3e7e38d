// The ratchet files and the draws of the prior that OpenFIM (FIM4Science/OpenFIM@cee2bb5) publishes.
import { mean, sampleStandardDeviation } from "simple-statistics";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readBytes } from "../../lib/data/find/files.ts";
import { createFinder } from "../../lib/data/find/finder.ts";
import { describeRates, ratchetParameters } from "../../lib/index.ts";
import { drawProcess } from "../../lib/kinds/jump/prior.ts";
import { evenGrid } from "../../lib/kinds/jump/simulate.ts";
import { stronglyConnected, withDiagonal } from "../../lib/metrics/jump/rates.ts";
import { seeded } from "../../lib/system/random.ts";
import { folderWith, near, podium } from "../support.ts";

async function run(keys, ...args) {
  const task = `extends: jump-dfr\nmetrics: [rate-rmse, hellinger-models, hellinger-paths]\ndatasets: [{ format: manifest, path: jump/dfr.json, ${keys} }]`;
  const { stdout, stderr, code } = await podium(["run", "t.yaml", ...args, "--json"], {
    cwd: folderWith({ "t.yaml": task }),
  });
  assert.is(code, 0, stderr);
  return JSON.parse(stdout);
}

const FAMILIES = ["dfr_V0", "dfr_V1", "dfr_V2", "dfr_V3"];
const column = ({ families }, id) => FAMILIES.map((family) => families[family][id]);

test("counting and the matrix logarithm on all paths, to the last digit", async () => {
  const {
    results: [counting, logarithm],
    estimates,
  } = await run("", "counting", "matrix-logarithm", "--estimates");
  near(column(counting, "rate-rmse"), [0.05315, 0.06854, 0.21306, 0.97709], 5e-6);
  near(column(counting, "hellinger-models"), [0.00401, 0.00495, 0.00242, 0.00279], 5e-6);
  near(column(counting, "hellinger-paths"), [0.00537, 0.00778, 0.00639, 0.00679], 5e-6);
  near(column(logarithm, "rate-rmse"), [0.0159, 0.0121, 0.0148, 0.0799], 5e-5);
  const found = FAMILIES.map((family) => estimates.counting[family]);
  const parameters = [
    [-0.0221, 0.9238, 0.9381],
    [0.9922, 0.9242, 0.9393],
    [1.976, 0.8993, 0.9438],
    [3.0384, 0.8552, 0.9471],
  ];
  near(
    found.map(({ rates }) => Object.values(ratchetParameters(rates))),
    parameters,
    5e-5,
  );
  const entropy = found.map(
    ({ rates, initial }) => describeRates({ rates, initial, times: evenGrid(5) }).meanEntropyProduction,
  );
  near(entropy, [0.0014, 0.1691, 0.5097, 0.891], 5e-5);
});

test("counting on 33 batches, to the last digit", async () => {
  const spread = async (stride) => {
    const { cases } = (await run(`batch: 300, stride: ${stride}`, "counting")).results[0];
    return FAMILIES.map((family) => {
      const errors = Object.entries(cases).flatMap(([id, { metrics }]) =>
        id.startsWith(family) ? metrics["rate-rmse"] : [],
      );
      return [errors.length, mean(errors), sampleStandardDeviation(errors)];
    });
  };
  near(
    await spread(1),
    [
      [33, 0.0817, 0.0147],
      [33, 0.1072, 0.0216],
      [33, 0.2519, 0.0877],
      [33, 0.9858, 0.2126],
    ],
    5e-5,
  );
  near(
    await spread(2),
    [
      [33, 0.1173, 0.0136],
      [33, 0.1545, 0.0234],
      [33, 0.3915, 0.0845],
      [33, 1.6869, 0.1662],
    ],
    5e-5,
  );
});

/** The two-sample Kolmogorov-Smirnov statistic, scaled so that 1.63 is the 1% level. */
function gap(a, b) {
  const steps = new Map();
  for (const value of a) steps.set(value, (steps.get(value) ?? 0) + 1 / a.length);
  for (const value of b) steps.set(value, (steps.get(value) ?? 0) - 1 / b.length);
  let [height, most] = [0, 0];
  for (const [, step] of [...steps].sort(([x], [y]) => x - y)) {
    height += step;
    most = Math.max(most, Math.abs(height));
  }
  return most / Math.sqrt(1 / a.length + 1 / b.length);
}

test("the prior's draws cannot be told from OpenFIM's strongly connected ones", async () => {
  const [file] = await createFinder(".").need({ path: "jump/prior_samples.jsonl.gz" });
  const lines = (await readBytes(file)).toString().trim().split("\n");
  const theirs = lines
    .map((line) => JSON.parse(line))
    .map((draw) => ({ rates: withDiagonal(draw.rate_matrix), initial: draw.initial_distribution }))
    .filter(({ rates }) => stronglyConnected(rates));
  const edges = ({ rates }) => rates.flat().filter((rate) => rate > 0);
  const features = {
    rates: edges,
    edges: (process) => edges(process).length,
    "first initial probability": ({ initial }) => initial[0],
    "relaxation time": ({ rates }) => describeRates({ rates }).relaxationTime,
  };
  for (const states of [4, 6]) {
    const ours = Array.from({ length: 5000 }, (_, at) => drawProcess(states, { rates: "beta", scale: 1 }, seeded(at)));
    const alike = theirs.filter(({ rates }) => rates.length === states);
    for (const [name, feature] of Object.entries(features)) {
      const statistic = gap(alike.flatMap(feature), ours.flatMap(feature));
      assert.ok(statistic < 1.63, `${states} states, ${name}: ${statistic}`);
    }
  }
});

test.run();
