import { test } from "uvu";
import * as assert from "uvu/assert";
import { ndarray } from "../../../lib/data/arrays.ts";
import { digestArrays } from "../../../lib/data/digest.ts";
import { InvalidOutput } from "../../../lib/kinds/contract.ts";
import { jump } from "../../../lib/kinds/jump/index.ts";
import { readLock } from "../../../lib/task/lock.ts";
import { loadTask } from "../../../lib/task/task.ts";
import { folderWith, near, podium, testWith } from "../../support.ts";
import { casesOf } from "./cases.ts";

const twoStates = async () => (await jump.load((await casesOf({ format: "prior", processes: 2, paths: 20 }))[1])).data;
const run = async (args, cwd) => (await podium(["run", ...args, "--json", "--jobs", "1"], { cwd })).json();

test("unusable output is invalid, with its place", async () => {
  const data = await twoStates();
  const cases = [
    [[0, 1, -1, 0], [2, 2], [1, 0], /bad rate matrix for {case}: the rate from state 1 to state 0 is -1/],
    [[0, Number.NaN, 1, 0], [2, 2], [1, 0], /from state 0 to state 1 is NaN/],
    [[0, 1, 1, 0], [4], [1, 0], /shape \(4\) for {case}, which has 2 states/],
    [[0, 1, 1, 0], [2, 2], [0.5, 0.4], /initial distribution for {case}: the probabilities sum to 0.9/],
    [[0, 1, 1, 0], [2, 2], [1], /1 probabilities for 2 states/],
  ];
  for (const [rates, shape, initial, message] of cases) {
    const call = async () => [ndarray(Float64Array.from(rates), shape), ndarray(Float64Array.from(initial))];
    const error = await jump.predict(data, {}, call).catch((thrown) => thrown);
    assert.instance(error, InvalidOutput);
    assert.match(error.message, message);
  }
});

test("the truth beats every trivial prediction on every metric of rates, and can be pictured", async () => {
  const data = await twoStates();
  const ids = ["rate-rmse", "hellinger-models", "cross-entropy"];
  const best = jump.score(data, data, {}, ids).metrics;
  near(best, { "rate-rmse": 0, "hellinger-models": 0 });
  for (const guess of Object.values(jump.trivial(data, {})))
    for (const id of ids) assert.ok(jump.score(data, guess, {}, ids).metrics[id] > best[id]);
  const [truth, estimate, course] = jump.picture(data, data, {});
  assert.equal([truth.rows, course.lines.length], [estimate.rows, 4]);
});

test("the simulated tasks match their locks", async () => {
  for (const task of ["jump-prior", "jump-dfr"].map(loadTask)) {
    const [cases, pins] = [await casesOf(task.datasets[0]), readLock(task)];
    assert.is(pins.size, cases.length);
    for (const source of cases.filter((_, at) => at % 20 === 0))
      assert.is(digestArrays((await jump.load(source)).data), pins.get(source.id).digest);
  }
});

test("a program cannot carry one batch over to the next", async () => {
  const cwd = folderWith({
    "t.yaml":
      "title: T\nkind: jump\nmetrics: [rate-rmse]\ndatasets: [{ format: ratchet, V: [1], batches: 3, paths: 5 }]",
    "p.js": `export function estimateMjpParameters(grid, values, lengths, n) {
      globalThis.calls = (globalThis.calls ?? 0) + 1;
      return [Array(n).fill(Array(n).fill(globalThis.calls)), Array(n).fill(1 / n)];
    }`,
  });
  const { estimates } = await run(["t.yaml", "p.js", "--estimates"], cwd);
  assert.equal(
    Object.values(estimates.p).map(({ rates }) => rates[0][1]),
    [1, 1, 1],
  );
});

test("a new task runs its baselines on a table, and shows what they estimate", async () => {
  const cwd = folderWith();
  await podium(["new", "task", "mine", "--kind", "jump"], { cwd });
  const { results, estimates } = await run(["mine", "--estimates"], cwd);
  assert.ok(results.every(({ overall }) => overall["hellinger-paths"] < 0.1));
  near(
    estimates["matrix-logarithm"].channel.rates,
    [
      [-1.2, 1.2, 0],
      [0.4, -1.2, 0.8],
      [0.2, 0.1, -0.3],
    ],
    0.15,
  );
  const refused = await podium(["run", "anomaly-demo", "--estimates"]);
  assert.equal([refused.code, refused.stderr.includes("estimate no model")], [2, true]);
});

testWith("python")("both starters agree, and the reconstruction is close to them", async () => {
  const cwd = folderWith();
  for (const name of ["a.py", "b.ts"]) await podium(["new", "program", name, "--kind", "jump"], { cwd });
  const { results } = await run(["jump-prior", "a.py", "b.ts", "evil-reconstruction", "--case", "process-00"], cwd);
  assert.ok(results[0].overall["rate-rmse"] > 0);
  near(results[1].overall, results[0].overall);
  near(results[2].overall, results[0].overall, 0.02);
});

test.run();
