import { readFileSync, writeFileSync } from "node:fs";
import { test } from "uvu";
import * as assert from "uvu/assert";
import * as podium from "../../../lib/index.ts";
import { KINDS } from "../../../lib/kinds/registry.ts";
import { byName } from "../../ranking/support.ts";
import { podium as command, folderWith, near, testWith } from "../../support.ts";
import { csv } from "./support.ts";

const sandboxed = testWith("sandbox", "python");
const options = { jobs: 1 };
const steps = [...Array(60).keys()];
const series = (isOdd) =>
  csv({ value: steps.map((at) => (at % 5) + 9 * (at === 40)), label: steps.map((at) => +isOdd(at)) });

function workspace(body, declaration = "better: higher, range: [0, 1]") {
  process.chdir(
    folderWith({
      "tasks/t.yaml": `title: T
kind: anomaly
protocol: { convention: time-rcd }
datasets: [{ format: table, path: set, label: label, train: 20 }]
metrics: [{ id: hit-rate, file: hit.ts, ${declaration} }, auc-roc]`,
      "tasks/hit.ts": `let calls = 0;\nexport function hitRate(truth, output) {\n${body}\n}`,
      "set/found.csv": series((at) => at === 40),
      "set/missed.csv": series((at) => at === 50),
      "set/quiet.csv": series(() => false),
      "value.ts": "export const detect = (_, test) => test.map(([value]) => value);",
      "flat.ts": "export const detect = (_, test) => test.map(() => 0);",
    }),
  );
}

const HIT = "if (!truth.includes(1)) return NaN; return truth[output.indexOf(Math.max(...output))];";

sandboxed("only the data makes a declared metric undefined, and a ranking knows that without running it", async () => {
  workspace(`if (truth.includes(1) && new Set(output).size === 1) return null; ${HIT}`);
  for (const program of ["value.ts", "flat.ts"]) await podium.submit("t", program, options);
  const ranked = await command(["rank", "t"], { cwd: process.cwd(), env: { PODIUM_CACHE: folderWith() } });
  assert.is(ranked.code, 0, ranked.stderr);
  const { value, flat } = byName(JSON.parse(readFileSync("leaderboards/t/standings.json", "utf8")).boards[0]);
  assert.equal([value.overall["hit-rate"], flat.overall["hit-rate"]], [0.5, 0]);
  assert.is((await podium.run("t", ["value.ts"], options)).results[0].overall["hit-rate"], 0.5);
});

sandboxed("a metric that cannot use an output leaves the other metrics their figures", async () => {
  workspace(`if (truth.includes(1) && new Set(output).size === 1) throw new Error("flat"); ${HIT}`);
  const { found } = (await podium.run("t", ["flat.ts"], options)).results[0].cases;
  assert.equal(found.metrics, { "hit-rate": 0, "auc-roc": 0.5 });
  assert.match(found.message, "hit-rate raised Error: flat");
});

sandboxed(
  "the audit finds a wrong direction, range, randomness, memory and a metric that a trivial output wins",
  async () => {
    const faults = [
      [[], HIT],
      [["direction", "gaming"], HIT, "better: lower"],
      [["range"], HIT, "better: higher, range: [0, 0.5]"],
      [["determinism"], HIT.replace("return truth", "return Math.random() / 9 + truth"), "better: higher"],
      [["determinism"], HIT.replace("return truth", "return calls++ / 1e9 + truth"), "better: higher"],
      [["gaming"], "return truth.includes(1) ? +(output[truth.indexOf(1)] === Math.max(...output)) : NaN;"],
    ];
    for (const [expected, body, declaration] of faults) {
      workspace(body, declaration);
      const { own, passed } = await podium.auditTask("t", options);
      const failed = own[0].checks.flatMap(({ check, holds }) => (holds ? [] : check));
      assert.equal([failed, passed], [expected, expected.length === 0], body);
    }
  },
);

for (const { id, demo } of KINDS) {
  sandboxed(`the starter metric of ${id} gives one figure in Python and TypeScript`, async () => {
    process.chdir(folderWith());
    await podium.newProgram("p.ts", id);
    const declared = [];
    for (const name of ["py-metric", "ts-metric.ts"]) {
      const [task] = await podium.newMetric(name, id);
      declared.push(/\{ id.*\}/.exec(readFileSync(task, "utf8"))[0]);
    }
    writeFileSync("tasks/both.yaml", `extends: ${demo}\naggregate: cases\nmetrics: [${declared}]`);
    const { overall } = (await podium.run("both", ["p.ts"], { ...options, sample: 2 })).results[0];
    assert.ok(overall["py-metric"] > 0);
    near(overall["ts-metric"], overall["py-metric"]);
  });
}

sandboxed("a starter metric whose id has a number runs in TypeScript", async () => {
  process.chdir(folderWith());
  await podium.newMetric("top-5.ts");
  const { results } = await podium.run("top-5", ["z-score"], { ...options, sample: 2 });
  assert.type(results[0].overall["top-5"], "number");
});

sandboxed("the starter kind gives one figure in Python and TypeScript", async () => {
  process.chdir(folderWith());
  const figures = [];
  for (const name of ["a", "b.ts"]) {
    const [task] = await podium.newKind(name);
    figures.push((await podium.run(task, [], options)).results[0].overall.mase);
  }
  assert.ok(figures[0] > 1);
  near(figures[1], figures[0]);
});

test.run();
