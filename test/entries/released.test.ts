// test/released/v1 is a workspace as the first release wrote it. Nothing in it may be regenerated.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { compareRuns, evolve, rank, site, submit, verify } from "../../lib/index.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { detector, fenced, withModel } from "../evolve/scripted.ts";
import { byName } from "../ranking/support.ts";
import { folderWith, refuses, testWith } from "../support.ts";

const stored = (task) => JSON.parse(readFileSync(`leaderboards/${task}/standings.json`, "utf8"));
const options = { jobs: 1 };

test.before.each(() => {
  process.chdir(folderWith());
  cpSync(join(packageRoot, "test/released/v1"), ".", { recursive: true });
});

test("its entries rank as they did, with the same intervals and tests, but for the one that gave up", async () => {
  assert.ok((await rank("gaps", { check: true })).current);
  for (const task of ["gaps", "pumps"]) {
    const before = stored(task);
    await rank(task, options);
    const [metric] = before.metrics;
    // Format 1 has no statistics for families.
    const overall = ({ families, intervals, tests, ...rest } = {}) => rest;
    const kept = ({ id, rows, comparisons }) => [
      id,
      overall(comparisons[metric.id]),
      rows.map((row) => [
        row.name,
        row.rank,
        row.overall[metric.id],
        overall(row.statistics[metric.id]),
        row.cases?.have,
        row.seconds,
      ]),
    ];
    assert.equal(stored(task).boards.map(kept), before.boards.map(kept));
    for (const { name, overall } of before.boards[0].rows.filter((row) => row.name !== "gives-up"))
      assert.equal(byName(stored(task).boards[0])[name].overall, overall);
  }
  assert.is(byName(stored("pumps").boards[0])["gives-up"].overall["affiliation-f"].toFixed(3), "0.498");
});

test("its standings build a site, unless an entry has been replaced since", async () => {
  assert.match((await site(["pumps", "gaps"])).notices[0], /rules of Podium 0.1/);
  writeFileSync("size.ts", "export const detect = (_train, test) => test.map(([value]) => -value);");
  await submit("pumps", "size.ts", { ...options, replace: true, sandbox: false });
  await refuses(() => site(["pumps"]), /list size, which has changed since/);
});

testWith("sandbox")("its entries verify", async () => {
  const { entries } = await verify(undefined, [], { ...options, outputs: "raw" });
  assert.equal(entries.map(({ outcome }) => outcome).sort(), [
    ...Array(2).fill("skipped"),
    ...Array(6).fill("verified"),
  ]);
});

testWith("sandbox")("its search opens, resumes and is submitted with its lineage", async () => {
  const [{ best }] = await compareRuns(["search"]);
  writeFileSync("start.ts", detector(0));
  const settings = { ...options, model: "scripted", from: "start.ts", out: "search", iterations: 3 };
  const { summary } = await withModel([`Back.\n${fenced(detector(0.1))}`], () => evolve("small", settings));
  assert.equal([summary.iterations, summary.best.score, summary.best.holdout], [3, best.score, best.holdout]);
  const { path } = await submit("small", "search", { ...options, family: ["ecg"] });
  assert.is(JSON.parse(readFileSync(join(path, "entry.json"), "utf8")).provenance.lineage.length, 3);
});

testWith("sandbox")(
  "its search resumes from its own start where none is named, whatever the starter now is",
  async () => {
    const settings = { ...options, model: "scripted", language: "typescript", out: "search", iterations: 2 };
    const [{ best }] = await compareRuns(["search"]);
    assert.equal((await withModel([], () => evolve("small", settings))).summary.best, best);
  },
);

test.run();
