import { readFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { folderWith, near, podium, testWith } from "../support.ts";

const copies = readFileSync(new URL("../audit/copies.js", import.meta.url), "utf8");

test("the plain audit passes, names its sources, and reports the tables", async () => {
  const { code, stdout, stderr } = await podium(["audit"]);
  assert.equal([code, stderr], [0, ""]);
  for (const part of [/TSB-AD@8763009/, /^vus-pr +67 +\S+ +ok/m, /IFTPP has rmse-e 1\.941/, /\nPassed: /])
    assert.match(stdout, part);
});

testWith("sandbox")(
  "--against exits with 0 on a match, and otherwise gives a command that shows the working",
  async () => {
    const cwd = folderWith({ "good.js": copies, "bad.js": copies.replace("? 0.5 : 0", "? 1 : 0") });
    const against = (file) =>
      podium(["audit", "--against", `${file}:aucRoc`, "--metric", "auc-roc", "--trials", "10"], { cwd });
    const good = await against("good.js");
    assert.equal(
      [good.code, good.stdout.split("\n")[0]],
      [0, "good.js:aucRoc matches auc-roc under tsb-ad, time-rcd, tab and exact."],
    );
    const bad = await against("bad.js");
    assert.is(bad.code, 1);
    assert.match(bad.stdout, "of 2 points: it gives 1, and tsb-ad gives 0.5.");
    const shown = await podium(/podium (score .*)/.exec(bad.stdout)[1].split(" "), { cwd });
    assert.match(shown.stdout, /auc-roc +0\.500000\n\nEvents/);
  },
);

const TASK = `extends: anomaly-demo
protocol: { convention: tsb-ad }
datasets: [{ format: table, path: data, label: label, train: 2, family: mine }]
metrics: [auc-roc, vus-pr]
aggregate: cases
baselines:
  - program: z-score
  - program: random
  - { scores: { path: published.csv }, cite: A paper }
`;
const FILES = {
  "mine.yaml": TASK,
  "data/a.csv": `value,label\n${Array.from({ length: 60 }, (_, at) => (at >> 2 === 10 ? `${at},1` : `${at % 7},0`)).join("\n")}\n`,
  "published.csv": "method,family,auc-roc\nWeak,mine,0.4\nStrong,mine,0.99\n",
};

test("a task's trivial predictions are set against its published methods", async () => {
  const { predictions } = (await podium(["audit", "mine.yaml", "--json"], { cwd: folderWith(FILES) })).json();
  assert.equal(
    predictions.map(({ name }) => name),
    ["random", "constant", "flag everything", "position", "first channel"],
  );
  assert.equal(predictions[1].overall["auc-roc"], { value: 0.5, rivals: 2, beats: ["Weak"] });
  assert.is(predictions[1].overall["vus-pr"].rivals, 0);
});

test("copies and anomalies in a training part are reported, and the board says that intervals are too narrow", async () => {
  const early = FILES["data/a.csv"].replace("\n1,0\n", "\n1,1\n");
  const cwd = folderWith({ ...FILES, "data/b.csv": FILES["data/a.csv"], "data/c.csv": early });
  const { copies, flaws } = (await podium(["audit", "mine.yaml", "--json"], { cwd })).json();
  assert.equal([copies, flaws], [[["a", "b"]], { "anomalies inside the training part": ["c"] }]);
  assert.match((await podium(["rank", "mine.yaml"], { cwd })).stdout, /Some cases are identical.*\(2 cases: a, b\)/s);
});

test("--conventions scores the same outputs under each, the task's own as run does", async () => {
  const cwd = folderWith(FILES);
  const [roc, vus] = (await podium(["audit", "mine.yaml", "--conventions", "--json"], { cwd })).json().metrics;
  const { results } = (await podium(["run", "mine.yaml", "random", "--json"], { cwd })).json();
  assert.equal([vus.conventions, roc.reordered], [["tsb-ad", "time-rcd", "tab", "exact"], false]);
  assert.is(new Set(roc.overall[1].values).size, 1);
  const { program, values, ranks } = vus.overall[1];
  assert.equal([program, ranks], ["random", [2, 2, 2, 2]]);
  near(values.slice(0, 2), [results[0].overall["vus-pr"], results[0].overall["vus-pr"]]);
  assert.ok(Math.abs(values[2] - values[0]) > 0.01);
});

test("the other kinds' conventions differ as their definitions say", async () => {
  const values = async (task, program, metric, ...more) => {
    const { metrics } = (
      await podium(["audit", task, program, "--metric", metric, "--jobs", "1", "--json", ...more])
    ).json();
    return Object.values(metrics[0].families)[0].find((row) => row.program === program).values;
  };
  // A mean of roots is below the root of the mean.
  const [cdiff, , pooledRoot] = await values("events-demo", "last-mark", "rmse-dt", "--family", "cyclic");
  assert.ok(cdiff < pooledRoot);
  const [pooled, perSeries] = await values("imputation-demo", "linear", "rmse", "--family", "drifting-point");
  assert.ok(perSeries < pooled);
});

test("--tables exits with 1 only for an impossible figure", async () => {
  const cwd = folderWith({ "bad.csv": "method,AUC-ROC\nA,0.9\nB,0.8\nC,1.2\n", "good.csv": "method,AUC-ROC\nA,0.9\n" });
  const [bad, good] = await Promise.all(
    ["bad.csv", "good.csv"].map((file) => podium(["audit", "--tables", file], { cwd })),
  );
  assert.equal([bad.code, good.code], [1, 0]);
  assert.match(bad.stdout, "C has auc-roc 1.2");
});

test("a flag of another mode is refused, not ignored", async () => {
  const refusals = {
    "--tolerance 0.1": "--tolerance needs --against",
    "anomaly-demo --against m.py:f": "a task does not go with --against",
    "--against m.py:f": "needs one --metric",
    "--conventions": "needs a task",
  };
  for (const [args, message] of Object.entries(refusals)) {
    const { code, stderr } = await podium(["audit", ...args.split(" ")]);
    assert.is(code, 2);
    assert.match(stderr, message);
  }
});

test.run();
