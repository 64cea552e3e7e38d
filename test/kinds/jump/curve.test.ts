import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { plot } from "../../../lib/api/plot.ts";
import { checksumOf, readScores, writeScores } from "../../../lib/entries/scores-file.ts";
import { jump } from "../../../lib/kinds/jump/index.ts";
import { rankBoard } from "../../../lib/ranking/board.ts";
import { caseResult, newResults } from "../../../lib/run/results.ts";
import { loadTask } from "../../../lib/task/task.ts";
import { buildSite } from "../../../lib/views/site/build.ts";
import { folderWith, near, podium, refuses, testWith } from "../../support.ts";
import { casesOf } from "./cases.ts";

const ratchets = (keys) => casesOf({ format: "ratchet", batches: 5, paths: 2, ...keys });

test("the true curve has the ratchet's entropy production, which the true rates give as their estimate", async () => {
  const cases = await ratchets();
  const truth = new Map(jump.curve(cases).truth);
  for (const [V, expected] of [0, 0.1792, 0.5656, 0.9927].entries()) {
    near(truth.get(V), expected, 1e-4);
    const { data } = await jump.load(cases[5 * V]);
    near(jump.score(data, data, {}, []).estimate, expected, 1e-4);
    data.rates.data[1] = 0;
    assert.is(jump.score(data, data, {}, []).estimate, null);
  }
});

test("only ratchets that differ in the potential alone have a curve", async () => {
  const one = await ratchets({ V: [1] });
  assert.is(jump.curve(one), undefined);
  assert.is(jump.curve([...one, ...(await ratchets({ V: [2], r: 3 }))]), undefined);
  assert.is(jump.curve(await casesOf({ format: "prior", processes: 2 })), undefined);
  assert.ok(new Map(jump.curve(await ratchets({ V: [0, 0.123, 1] })).truth).has(0.123));
});

test("stored estimates give quartiles, in which failures count as infinite and a family must be whole", async () => {
  const cases = await ratchets({ V: [0, 1] });
  const results = [3, null, 0, 2, 1, 5, 5, 5, 5, undefined].map((estimate, at) => ({
    ...caseResult(cases[at], { "rate-rmse": 1 }),
    estimate,
  }));
  results[3].status = "error";
  const stored = readScores("scores.csv", writeScores(results), true);
  const everyone = [newResults("mine", "run", { cases: stored })];
  const board = rankBoard({ task: loadTask("jump-dfr"), cases, everyone }, { cases }, { statistics: true });
  assert.equal(board.rows[0].estimates, { V0: { quartiles: [1, 3, null], count: 5, notFinite: 2 } });
});

test("plot and the site draw the chart for jump-dfr, and say what is not finite", async () => {
  const { svg, caption } = await plot("jump-dfr", { chart: "estimates", only: ["champion", "counting"] });
  for (const text of ["True", "champion", "counting", "Potential V", "∞"]) assert.match(svg, `>${text}<`);
  assert.not.match(svg, /var\(|NaN|matrix-logarithm/);
  assert.match(caption, /count as ∞: \d+ of 132 for counting\./);
  await refuses(() => plot("jump-dfr", { chart: "estimates", family: ["V1"] }), /no true curve/);
  const { files } = await buildSite({ tasks: ["jump-dfr"] });
  assert.match(String(files.get("tasks/jump-dfr/index.html")), /id="estimates">\s*<h2>Entropy production.*<svg/s);
});

testWith("sandbox")("verify refuses a forged estimate", async () => {
  const cwd = folderWith({
    "tasks/one.yaml": "extends: jump-dfr\ndatasets: [{ format: ratchet, V: [1], batches: 1, paths: 20 }]",
  });
  await podium(["submit", "one", "counting"], { cwd });
  const [scores, entry] = ["scores.csv", "entry.json"].map((name) =>
    join(cwd, "leaderboards/one/entries/counting", name),
  );
  const cases = readScores(scores, readFileSync(scores, "utf8"), true).map((each) => ({ ...each, estimate: 7 }));
  writeFileSync(scores, writeScores(cases));
  writeFileSync(
    entry,
    JSON.stringify({ ...JSON.parse(readFileSync(entry)), checksum: checksumOf({ cases, figures: [] }) }),
  );
  assert.match((await podium(["verify", "one", "counting"], { cwd })).stdout, "its estimate is stored as 7");
});

test.run();
