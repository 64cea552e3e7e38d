import { symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createFinder } from "../../lib/data/find/finder.ts";
import { needColumn, openTable } from "../../lib/data/table.ts";
import { listCases, load } from "../../lib/kinds/anomaly/datasets.ts";
import { datasetSchema } from "../../lib/kinds/anomaly/spec.ts";
import { readStandings } from "../../lib/ranking/standings-file.ts";
import { folderWith, podium, refuses } from "../support.ts";

const finder = createFinder(folderWith());

async function loaded(dataset) {
  const cases = (await listCases(datasetSchema.parse(dataset), finder)).filter(({ absent }) => !absent);
  return new Map(await Promise.all(cases.map(async (each) => [each.id, (await load(each)).data])));
}

test("SKAB gives its eight sensors, and never its change points unasked", async () => {
  const dataset = { format: "table", path: "anomaly/skab", label: "anomaly", train: 400 };
  await refuses(() => loaded(dataset), /changepoint programs may see/);
  const series = await loaded({ ...dataset, ignore: ["changepoint"] });
  assert.equal(
    [...series.values()].map(({ values }) => values.shape[1]),
    [8, 8, 8],
  );
});

test("NAB's windows give the labels of NAB's own result files", async () => {
  const windows = { path: "anomaly/nab/labels/combined_windows.json" };
  const series = await loaded({ format: "table", path: "anomaly/nab/data", windows, train: 0.15 });
  const results = (await finder.need({ path: "anomaly/scores/nab" })).flatMap((file) =>
    [...series].filter(([id]) => file.name.endsWith(`_${id}.csv`)).map(([, { labels }]) => [file, labels]),
  );
  assert.ok(results.length > 0);
  for (const [file, labels] of results) {
    const table = await openTable(file);
    assert.equal(labels.data, new Uint8Array((await table.read({ numbers: [needColumn(table, "label")] })).numbers[0]));
  }
});

test("every series in TAB's layout has values and both labels", async () => {
  const series = await loaded({ format: "tab", path: "anomaly/tab-layout" });
  assert.is(series.size, 6);
  for (const { values, labels } of series.values())
    assert.equal([values.shape[0], new Set(labels.data).size], [labels.data.length, 2]);
});

test("tab-u runs on series under TAB's own names, and is ranked beside the published methods", async () => {
  const [{ path }] = await finder.need({ path: "anomaly/tab-rebuilt/DETECT_META.csv" });
  const cwd = folderWith({ "data/anomaly/.keep": "" });
  symlinkSync(dirname(path), join(cwd, "data/anomaly/TAB"));
  for (const args of [
    ["submit", "tab-u", "z-score"],
    ["submit", "tab-u", "random"],
    ["rank", "tab-u"],
  ]) {
    const { code, stderr } = await podium(args, { cwd });
    assert.is(code, 0, stderr);
  }
  const { coverage, rows } = readStandings("tab-u", [join(cwd, "leaderboards")]).boards.find(({ shared }) => shared);
  assert.equal([coverage.have, coverage.of], [56, 1635]);
  for (const name of ["z-score", "KMeans"]) assert.ok(rows.find((row) => row.name === name).rank, name);
});

test.run();
