// The manual's forecasting example on the real ETTh1, beside fev, which this installs from PyPI.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createFinder } from "../../lib/data/find/finder.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { pythonWith } from "../../scripts/python.ts";
import { fenced, withModel } from "../evolve/scripted.ts";
import { documentedExample, SEASONAL } from "../kinds/declared/support.ts";
import { folderWith, near, podium } from "../support.ts";

const cwd = folderWith(documentedExample());

test("its MASE is fev's on each series", async () => {
  const { path } = await createFinder(".").needFile({ path: "imputation/ETTh1.csv" });
  const python = pythonWith(join(packageRoot, ".venv/fev"), ["fev"], ["fev==0.10.0"]);
  const env = { ...process.env, HF_HUB_OFFLINE: "1", HF_HOME: folderWith() };
  const script = join(packageRoot, "test/peers/fev_mase.py");
  const theirs = JSON.parse(execFileSync(python, [script, path], { env, encoding: "utf8", stdio: "pipe" }));
  const [{ cases }] = (await podium(["run", "ett", "--json"], { cwd })).json().results;
  assert.is(Object.keys(theirs).length, 7);
  for (const [name, mase] of Object.entries(theirs)) near(cases[`ETTh1-${name}`].metrics.mase, mase, 1e-12, name);
});

test("a scripted search improves on its starter, and does so on the test too", async () => {
  await withModel([fenced(SEASONAL)], () =>
    podium("evolve ett --model m --iterations 1 --out run".split(" "), { cwd }),
  );
  const { start, best } = JSON.parse(readFileSync(join(cwd, "run/summary.json"), "utf8"));
  assert.ok(best.score < start.score && best.holdout < start.holdout);
  const [naive, found] = (await podium(["run", "ett", "naive", "run/best.py", "--json"], { cwd })).json().results;
  assert.ok(found.overall.mase < naive.overall.mase);
});

test.run();
