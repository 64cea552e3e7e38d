import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createFinder } from "../../lib/data/find/finder.ts";
import { targetsOf, toPrediction } from "../../lib/kinds/events/protocol.ts";
import { toSplit } from "../../lib/kinds/events/sequences.ts";
import { KINDS } from "../../lib/kinds/registry.ts";
import { listCases } from "../../lib/task/cases.ts";
import { loadTask } from "../../lib/task/task.ts";
import { drawPanels } from "../../lib/views/charts/panels.ts";
import { folderWith, podium } from "../support.ts";

const read = (...path) => parseHTML(readFileSync(join(...path), "utf8")).document;

for (const { demo } of KINDS) {
  test(`${demo}: the report pictures the worst case first, and the best, in one file`, async () => {
    const cwd = folderWith();
    const task = loadTask(demo);
    const { metrics, baselines } = task;
    const some = (await listCases(task, createFinder(task.folders.datasets))).slice(0, 7).map(({ id }) => id);
    const { name } = baselines.find(({ program }) => program?.endsWith(".ts"));
    const run = await podium(["run", demo, name, "--case", some.join(), "--jobs", "1", "--json", "--report"], { cwd });
    assert.is(run.code, 0, run.stderr);
    const { cases } = run.json().results[0];
    const [{ id, better }] = metrics;
    const merit = (name) => cases[name].metrics[id] * (better === "higher" ? 1 : -1);
    const merits = Object.keys(cases).map(merit);
    const page = read(cwd, `${demo}-report.html`);
    if (task.aggregate === "skill") assert.match(page.querySelector("thead").textContent, "MAE skill higher is better");
    const cards = [...page.querySelectorAll(".case")];
    const shown = cards.map((card) => merit(card.querySelector("h4").firstChild.textContent.trim()));
    assert.is(cards.length, Math.min(6, merits.length));
    assert.is(shown[0], Math.min(...merits));
    assert.is(Math.max(...shown), Math.max(...merits));
    assert.ok(cards.every((card) => card.querySelector("svg path, svg rect")));
    assert.is(page.querySelector("script, img, link[rel=stylesheet]"), null);
  });
}

test("a failure is listed, and its message stays text", async () => {
  const cwd = folderWith({ "bad.ts": 'export function detect() { throw new Error("</td><script>x()</script>"); }' });
  const run = await podium(["run", "anomaly-demo", "bad.ts", "--no-sandbox", "--report", "out/a.html"], { cwd });
  assert.is(run.code, 1);
  const page = read(cwd, "out/a.html");
  assert.match(page.querySelector(".message").textContent, "</td><script>x()</script>");
  assert.is(page.querySelector("script"), null);
});

test("a program named after --report is not overwritten", async () => {
  const cwd = folderWith({ "mine.ts": "// mine" });
  const run = await podium(["run", "anomaly-demo", "--report", "mine.ts"], { cwd });
  assert.is(run.code, 2);
  assert.match(run.stderr, "ends in .html");
  assert.is(readFileSync(join(cwd, "mine.ts"), "utf8"), "// mine");
});

test("a million steps make a small picture", () => {
  const values = new Float64Array(1e6).map((_, step) => Math.sin(step / 9));
  const [{ svg }] = drawPanels([{ type: "lines", title: "A", lines: [{ name: "a", values }], bands: [[5000, 5001]] }]);
  assert.ok(svg.length < 40_000);
});

test("a report shows the channel and the anomaly that were missed, at the file's own rows", async () => {
  // Channel 1 has an anomaly at row 1500, which is found, and channel 7 one at row 2500. Rows 10 to 109 are dropped.
  const rows = Array.from({ length: 3000 }, (_, row) => {
    const [found, missed] = [1500, 2500].map((from) => row >= from && row < from + 10);
    const values = Array.from(
      { length: 8 },
      (_, at) => Math.sin(row / 3 + at) + 9 * Number(at === 0 ? found : at === 6 && missed),
    );
    return `${row >= 10 && row < 110 ? "" : values[0]},${values.slice(1)},${Number(found || missed)}\n`;
  });
  const cwd = folderWith({
    "data/one.csv": `a,b,c,d,e,f,g,h,label\n${rows.join("")}`,
    "first.ts": "export const detect = (train, test) => test.map(([value]) => Math.abs(value));",
    "own.yaml": `title: Own
kind: anomaly
protocol: { convention: time-rcd }
datasets: [{ format: table, path: data, label: label, ignore: [], train: 1000, missing: drop }]
metrics: [auc-pr]`,
  });
  const run = await podium(["run", "own.yaml", "first.ts", "--no-sandbox", "--report", "a.html"], { cwd });
  assert.is(run.code, 0, run.stderr);
  const figures = [...read(cwd, "a.html").querySelectorAll("figure")];
  assert.match(
    figures[0].querySelector("figcaption").textContent,
    /channel 7 of 8.*5 others left out.*1000 steps of training/s,
  );
  const miss = figures.find((figure) => /scored lowest, of 2: channel 7/.test(figure.textContent));
  const ticks = [...miss.querySelectorAll(".on-desk text")]
    .map((text) => Number(text.textContent.replace(",", "")))
    .filter((tick) => tick > 99);
  assert.ok(ticks.includes(2500) && ticks.every((tick) => Math.abs(tick - 2505) < 110), `${ticks}`);
});

test("events and imputation picture their worst items", async () => {
  for (const [id, spoil, title] of [
    ["events-demo", ({ gaps }) => gaps.data.fill(99, 70, 80), /^Test sequence 7 /],
    [
      "imputation-demo",
      ({ filled }) => filled.data.fill(99, -filled.shape[1] * filled.shape[2]),
      /window (\d+) of \1,/,
    ],
  ]) {
    const { kind, protocol, ...task } = loadTask(id);
    const { data } = await kind.load((await listCases(loadTask(id), createFinder(task.folders.datasets)))[0]);
    const futures = () => targetsOf(toSplit(data).targets, protocol).map(({ future }) => future);
    const prediction = id === "events-demo" ? toPrediction(futures()) : { filled: structuredClone(data.values) };
    spoil(prediction);
    const [first] = kind.picture(data, prediction, protocol);
    assert.match(first.title, title);
    assert.match(first.note, /these (are the )?3 /i);
  }
});

test("two matrices share one colour scale, even where one lies within 0 to 1", () => {
  const opacities = drawPanels([0.932, 2.53].map((rate) => ({ type: "matrix", title: "", rows: [[rate]] }))).map(
    ({ svg }) => Number(/fill-opacity="([\d.]+)"/.exec(svg)[1]),
  );
  assert.ok(opacities[0] < opacities[1], `${opacities}`);
});

test.run();
