import { test } from "uvu";
import * as assert from "uvu/assert";
import { InvalidOutput } from "../../../lib/kinds/contract.ts";
import { imputation } from "../../../lib/kinds/imputation/index.ts";
import { impute as windowMean } from "../../../tasks/imputation/programs/window-mean.ts";
import { folderWith, near, podium, testWith } from "../../support.ts";
import { baselines, callOf, loadFirst } from "./cases.ts";

const generated = () => loadFirst({ format: "generated", windows: 4, steps: 12, columns: 2 });

test("every window is sent before a reply is awaited, and is one item of the tally", async () => {
  const data = await generated();
  let sent = 0;
  const pending = imputation.predict(data, undefined, (...args) => {
    sent++;
    return callOf(windowMean)(...args);
  });
  assert.is(sent, 4);
  assert.is(imputation.score(data, await pending, { convention: "pooled" }, ["mae"]).metrics.mae.sums.length, 4);
});

test("a wrong shape or a masked cell that is not finite is invalid", async () => {
  const faults = [
    [(values) => values.slice(1), /shape \(11, 2\) for window 0 of \{case\}, which has 12 steps/],
    [(values) => values, /NaN at step \d+, column \d of window 0/],
    [(values) => values.map(() => [1e200, 1e200]), /1e\+200 at step/],
  ];
  for (const [impute, message] of faults) {
    const error = await imputation.predict(await generated(), undefined, callOf(impute)).catch((thrown) => thrown);
    assert.instance(error, InvalidOutput);
    assert.match(error.message, message);
  }
});

test("window-mean takes the window's own mean", () => {
  const gap = Number.NaN;
  assert.equal(
    windowMean([
      [1, gap],
      [gap, gap],
      [5, gap],
    ]),
    [
      [1, 0],
      [3, 0],
      [5, 0],
    ],
  );
});

test("a picture shades exactly the cells where truth and fill may differ", async () => {
  const data = await generated();
  const panels = imputation.picture(data, (await baselines(data)).linear, undefined);
  assert.is(panels.length, 3);
  for (const {
    lines: [truth, filled],
    bands,
  } of panels) {
    const shaded = [...truth.values.keys()].map((step) => bands.some(([from, to]) => from <= step && step < to));
    assert.equal(
      shaded,
      Array.from(truth.values, (value, step) => value !== filled.values[step]),
    );
  }
});

testWith("sandbox", "python")("a new task runs, and the starters agree in both languages", async () => {
  const cwd = folderWith();
  for (const made of [
    ["task", "mine"],
    ["program", "a.py"],
    ["program", "b.ts"],
  ])
    assert.is((await podium(["new", ...made, "--kind", "imputation"], { cwd })).code, 0);
  const run = await podium(["run", "mine", "a.py", "b.ts", "--json", "--jobs", "1"], { cwd });
  assert.is(run.code, 0, run.stderr);
  const [python, typescript] = run.json().results;
  near(python.families, typescript.families, 1e-12);
  assert.ok(python.overall.mae < 0 && python.overall.mae > -0.5);
});

testWith("python")(
  "the demo meets its lock, and the motif imputer fills a periodic gap better than a line",
  async () => {
    const args = ["run", "imputation-demo", "evil-motif-reconstruction", "--family", "periodic-gap", "--json"];
    const run = await podium(args);
    assert.is(run.code, 0, run.stderr);
    assert.ok(run.json().results[0].overall.mae > 0.3);
  },
);

test.run();
