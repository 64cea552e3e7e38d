// Each task is written twice: the second time with every label and every value outside its training part changed.
import { test } from "uvu";
import * as assert from "uvu/assert";
import { run, tryProgram } from "../../lib/index.ts";
import { seeded } from "../../lib/system/random.ts";
import { folderWith } from "../support.ts";

/** `random` gives the same numbers in both worlds for a row of the training part, and only for such a row. */
function table(header, rows, train, world, row) {
  const lines = Array.from({ length: rows }, (_, at) => row(at, seeded(at, at < train ? 0 : world)).join());
  return `${[header, ...lines].join("\n")}\n`;
}

const wave = (at, random) => Math.sin(at / 4) + random();

const KINDS = {
  anomaly: {
    program: "z-score",
    task: "metrics: [vus-pr]\nprotocol: { convention: time-rcd }\nobjective: { cases: 6 }\ndatasets: [{ path: d.csv, format: table, ignore: [], label: label, train: 400 }]",
    data: (world) =>
      table("a,b,label", 800, 400, world, (at, r) => [wave(at, r), r(), +(at % 50 < 5 === (world === 1))]),
  },
  events: {
    program: "last-mark",
    task: "metrics: [otd]\nprotocol: { horizon: 5 }\ndatasets: [{ name: d, path: d.csv, format: file, marks: 3, test: 0.2 }]",
    data: (world) =>
      table("sequence,time,mark", 400, 320, world, (at, r) => [Math.floor(at / 20), at + r(), Math.floor(3 * r())]),
  },
  jump: {
    program: "counting",
    task: "metrics: [transition-loss]\nobjective: { cases: 3 }\ndatasets: [{ path: d.csv, format: table, holdout: 0.2 }]",
    data: (world) =>
      table("path,time,state", 400, 0, world, (at, r) => [Math.floor(at / 20), at + r(), Math.floor(3 * r())]),
  },
  imputation: {
    program: "linear",
    task: "metrics: [mae]\nprotocol: { masks: [{ pattern: point, rate: 0.3 }] }\ndatasets: [{ path: d.csv, format: table, train: 0.5, window: 20 }]",
    data: (world) => table("time,a,b", 400, 200, world, (at, r) => [at, wave(at, r), r()]),
  },
};

for (const [kind, { program: name, task: text, data }] of Object.entries(KINDS)) {
  test(`the ${kind} objective reads no label and nothing past the training part`, async () => {
    const worlds = [];
    for (const world of [1, 2]) {
      const folder = folderWith({ "t.yaml": `title: T\nkind: ${kind}\n${text}\n`, "d.csv": data(world) });
      const [task, options] = [`${folder}/t.yaml`, { cache: false, jobs: 1 }];
      const scoreOn = async (holdout) => (await tryProgram(task, name, { ...options, holdout })).score;
      const [{ overall }] = (await run(task, [name], options)).results;
      worlds.push({ search: await scoreOn(false), holdout: await scoreOn(true), test: overall });
    }
    const [one, other] = worlds;
    assert.type(one.search, "number");
    assert.equal([one.search, one.holdout], [other.search, other.holdout]);
    assert.is.not(one.search, one.holdout);
    assert.not.equal(one.test, other.test, "the change must be one that the test cases feel");
  });
}

test.run();
