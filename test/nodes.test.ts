// The demos on each Node that PODIUM_TEST_NODES lists, or else on this one. `.ci/run` lists the oldest and the newest.
import { execFile } from "node:child_process";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readStandings } from "../lib/ranking/standings-file.ts";
import { packageRoot } from "../lib/system/paths.ts";
import { byName } from "./ranking/support.ts";
import { folderWith, near } from "./support.ts";

const DEMOS = {
  "anomaly-demo": "z-score",
  "events-demo": "last-mark",
  "imputation-demo": "locf",
  "jump-prior": "counting",
  "jump-dfr": "counting",
};

for (const node of (process.env.PODIUM_TEST_NODES || process.execPath).split(delimiter)) {
  test(`under ${node}, generated cases match their locks and give the committed figures`, async () => {
    // A cache of its own, so that this Node generates the cases. A run refuses any that differ from the lock.
    const options = { cwd: folderWith(), env: { ...process.env, PODIUM_CACHE: folderWith() }, maxBuffer: 2 ** 26 };
    const podium = (...args) => promisify(execFile)(node, [join(packageRoot, "bin/podium.js"), ...args], options);
    for (const [task, program] of Object.entries(DEMOS)) {
      const { results } = JSON.parse((await podium("run", task, program, "--json")).stdout);
      near(results[0].overall, byName(readStandings(task).boards[0])[program].overall, 1e-8, task);
    }
    assert.match((await podium("site", "anomaly-demo")).stdout, /index\.html/);
  });
}

test.run();
