// An answer depends on its call's arguments alone, and on the seed.
import { existsSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { withTask } from "../../lib/api/open.ts";
import { writeEntries } from "../../lib/entries/write-entry.ts";
import { submit, verify } from "../../lib/index.ts";
import { findProgram } from "../../lib/run/programs.ts";
import { runProgram } from "../../lib/run/run-program.ts";
import { folderWith, refuses, testWith } from "../support.ts";

const TASKS = {
  "tasks/events.yaml":
    "extends: events-demo\naggregate: cases\nprotocol: { horizon: 4 }\ndatasets: [{ format: generated, repeats: 1, train: 5, test: 4 }]",
  "tasks/gaps.yaml":
    "extends: imputation-demo\naggregate: cases\ndatasets: [{ format: generated, windows: 5, steps: 24, columns: 2 }]\nprotocol: { masks: [{ pattern: point, rate: 0.3 }] }",
  "tasks/pooled.yaml": "extends: anomaly-demo\nprotocol: { convention: tab, pool: train-and-test }\nmetrics: [f1]",
};
const CASES = { events: "cyclic-1", gaps: "periodic", pooled: "ecg-mean" };
const imputer = (top, fill) => `import random\nimport numpy as np\n${top}\ndef impute(v, t, m):\n    ${fill}\n`;
const forecaster = (top, gap) =>
  `${top}\nexport const predictNextEvents = (times, _marks, lengths, pool) => [times.map((row, at) => row[lengths[at] - 1] + ${gap}), lengths.map(() => 0)];`;

const REMEMBERING = {
  "counts its calls": ["events", "p.ts", forecaster("let calls = 0;", "++calls")],
  "counts its calls behind noise": ["events", "p.ts", forecaster("let calls = 0;", "++calls + Math.random()")],
  "learns from earlier windows": [
    "gaps",
    "p.py",
    imputer("seen = []", "seen.append(np.nanmean(v)); return np.where(m, np.mean(seen), v)"),
  ],
  "keeps the first window, behind noise": [
    "gaps",
    "p.py",
    imputer("seen = []", "seen.append(np.nanmean(v)); return np.where(m, seen[0] + np.random.rand(), v)"),
  ],
  "scales the training part by the test part": [
    "pooled",
    "p.ts",
    "let first;\nexport const detect = (_, test) => { first ??= test.length; return test.map(([x]) => x * first); };",
  ],
};
const HONEST = {
  "draws from Math.random": ["events", "p.ts", forecaster("const { random } = Math;", "random()")],
  "caches a random fit to the pool": [
    "events",
    "p.ts",
    forecaster("let fit;", "(fit ??= pool[0][1] + Math.random()) + Math.random()"),
  ],
  "draws from generators of its own": [
    "gaps",
    "p.py",
    imputer(
      "a, b, c = np.random.default_rng(7), np.random.RandomState(1), random.Random()",
      "return np.where(m, a.random() + b.normal() + random.random() + np.random.randn(), v)",
    ),
  ],
  "makes its generator at the first call": [
    "gaps",
    "p.py",
    imputer("made = {}", "return np.where(m, made.setdefault(0, np.random.default_rng()).normal(size=v.shape), v)"),
  ],
  "leaves anything where nothing is read": [
    "gaps",
    "p.py",
    imputer("import time", "return np.where(m, 0, time.time())"),
  ],
};

function workspace([task, file, source]) {
  process.chdir(folderWith({ ...TASKS, [file]: source }));
  return [task, file, { case: [CASES[task]], jobs: 1 }];
}

for (const [what, program] of Object.entries(REMEMBERING)) {
  testWith("sandbox", "python")(`a program that ${what} is neither entered nor verified`, async () => {
    const [task, file, options] = workspace(program);
    // A plain run fills the cache, and stands in for an entry that was made without the check.
    const { run, open } = await withTask(task, options, async (open) => ({
      open,
      run: await runProgram(open, findProgram(open.task, file), open.chosen, {}),
    }));
    await refuses(() => submit(task, file, options), /gave other answers on \S+ when its calls came in another order/);
    assert.not.ok(existsSync("leaderboards"));
    await writeEntries(open.task, () => [run]);
    const {
      entries: [{ outcome, problems }],
    } = await verify(task, [], { jobs: 1 });
    assert.equal([outcome, /another order/.test(problems[0])], ["failed", true]);
  });
}

for (const [what, program] of Object.entries(HONEST)) {
  testWith("sandbox", "python")(`a program that ${what} is entered and verified`, async () => {
    const [task, file, options] = workspace(program);
    assert.equal((await submit(task, file, options)).failed, []);
    assert.ok((await verify(task, [], { jobs: 1 })).passed);
  });
}

test.run();
