import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseHTML } from "linkedom";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { createFinder } from "../../lib/data/find/finder.ts";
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

test("a million steps make a small picture, with a close-up of the first band", () => {
  const values = new Float64Array(1e6).map((_, step) => Math.sin(step / 9));
  const panels = drawPanels([{ type: "lines", title: "A", lines: [{ name: "a", values }], bands: [[5000, 5001]] }]);
  assert.is(panels.length, 2);
  assert.ok(panels[0].svg.length < 40_000);
  assert.match(panels[1].svg, ">5,000<");
});

test.run();
