import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { dataFolders, packageRoot } from "../../lib/system/paths.ts";
import { folderWith, near, podium } from "../support.ts";

const DATA = join(dataFolders()[0], "anomaly");
const PUBLISHED = join(DATA, "published");

/** A workspace whose task has TSB-AD's list of cases, and neither series nor baselines. */
function listOnly(split) {
  const cwd = folderWith({
    "tasks/alone.yaml": "extends: tsb-ad-u\ndatasets: [{ format: tsb-ad, path: none.zip, only: { path: list.csv } }]\n",
    "tasks/list.csv": readFileSync(join(DATA, `lists/TSB-AD-${split}-Eva.csv`)),
  });
  return (...args) => podium(args, { cwd, env: { PODIUM_DATA: "" } });
}

test("TSB-AD's per-series table alone gives its published ranking", async () => {
  const run = listOnly("U");
  await run(
    "import",
    "alone",
    join(PUBLISHED, "uni_mergedTable_VUS-PR.csv"),
    "--metric",
    "vus-pr",
    "--source",
    "TSB-AD",
  );
  const { coverage, rows } = (await run("rank", "alone", "--format", "json")).json();
  assert.equal([coverage.have, rows.length], [350, 32]);
  near(
    rows.slice(0, 2),
    [
      { name: "Sub-PCA", overall: { "vus-pr": 0.42 } },
      { name: "KShapeAD", overall: { "vus-pr": 0.4 } },
    ],
    0.005,
  );
});

test("every published table imports, beside all the others", async () => {
  const runs = { U: listOnly("U"), M: listOnly("M") };
  for (const name of readdirSync(PUBLISHED).sort().reverse()) {
    const wide = /merged|CHARM|StreamVAE|TSPulse/.test(name) ? ["--metric", "vus-pr"] : [];
    const { code, stdout, stderr } = await runs[name[0].toUpperCase()](
      "import",
      "alone",
      join(PUBLISHED, name),
      "--source",
      name,
      ...wide,
    );
    assert.is(code, 0, stderr);
    assert.is(/set aside on f1-t. 90 of its 350/.test(stderr), name.includes("MAFT"));
    assert.is(/already there/.test(stdout), name === "Uni_TSPulse.csv");
  }
});

test("HBOS's raw scores give its published VUS-PR", async () => {
  const cwd = folderWith();
  const folder = join(DATA, "scores/hbos");
  const expected = readFileSync(join(folder, "expected.csv"), "utf8")
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => line.split(","));
  const flags = [
    "--name",
    "raw",
    "--covers",
    "whole",
    "--source",
    "HBOS",
    "--unknown",
    "skip",
    "--case",
    expected.map(([file]) => file).join(),
  ];
  const { code, stderr } = await podium(["import", "tsb-ad-m", folder, ...flags], { cwd });
  assert.is(code, 0, stderr);
  const lines = readFileSync(join(cwd, "leaderboards/tsb-ad-m/entries/raw/scores.csv"), "utf8")
    .trim()
    .split("\n")
    .slice(1);
  near(
    lines.map((line) => +line.split(",")[4]),
    expected.map((cells) => +cells[3]),
  );
});

test("all the committed standings are current", async () => {
  const { code, stdout, stderr } = await podium(["rank", "--check"], { cwd: packageRoot });
  assert.is(code, 0, stdout + stderr);
});

test.run();
