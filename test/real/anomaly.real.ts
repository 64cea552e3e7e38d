import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createFinder } from "../../lib/data/find/finder.ts";
import { openTable } from "../../lib/data/table.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { folderWith, near, podium } from "../support.ts";

const runs = JSON.parse(readFileSync(join(packageRoot, "vectors/anomaly-runs.json"), "utf8"));
const cwd = folderWith({
  "distance.py":
    "import numpy as np\ndef detect(train, test):\n    return np.abs(test - np.median(train, axis=0)).max(axis=1)",
  "distance.ts": `export function detect(train: number[][], test: number[][]): number[] {
  const centres = train[0].map((_, c) => Float64Array.from(train, (row) => row[c]).sort()).map((x) => (x[(x.length - 1) >> 1] + x[x.length >> 1]) / 2);
  return test.map((row) => Math.max(...row.map((value, c) => Math.abs(value - centres[c]))));
}`,
});

for (const task of ["tsb-ad-u", "time-rcd-u"]) {
  test(`${task} meets the reference run in both languages`, async () => {
    const args = ["run", task, "distance.py", "distance.ts", "--family", Object.keys(runs[task].families).join()];
    const { coverage, results } = (await podium([...args, "--json"], { cwd })).json();
    assert.is(coverage.have, runs[task].cases);
    for (const result of results) {
      near(result, { overall: runs[task].overall, families: runs[task].families }, 1e-6);
      for (const [id, metrics] of Object.entries(runs[task].series)) near(result.cases[id].metrics, metrics, 1e-6, id);
    }
  });
}

for (const task of ["tsb-ad-m", "time-rcd-m"]) {
  test(`${task} gives the same scores in both languages`, async () => {
    const run = await podium(["run", task, "distance.py", "distance.ts", "--json"], { cwd });
    assert.is(run.code, 0, run.stderr);
    const [python, typescript] = run.json().results;
    assert.equal(python.families, typescript.families);
  });
}

test("HBOS's outputs give the four published VUS-PR values", async () => {
  const files = await createFinder(".").need({ path: "anomaly/scores/hbos" });
  const expected = await openTable(files.find(({ name }) => name === "expected.csv"));
  const { texts, numbers } = await expected.read({ texts: [0, 1], numbers: [3] });
  assert.is(texts[0].length, 4);
  for (const [row, name] of texts[0].entries()) {
    const { path } = files.find((file) => file.name === name);
    const { metrics } = (
      await podium(["score", path, "--convention", "tsb-ad", "--window", texts[1][row], "--json"])
    ).json();
    near(metrics["vus-pr"], numbers[0][row], 1e-9, name);
  }
});

test.run();
