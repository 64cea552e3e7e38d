import { test } from "uvu";
import * as assert from "uvu/assert";
import { columnOf, fromColumns } from "../../../lib/data/arrays.ts";
import { TYPES } from "../../../lib/kinds/anomaly/objective/anomalies.ts";
import { synthetic } from "../../../lib/kinds/anomaly/objective/synthetic.ts";
import { validation } from "../../../lib/kinds/anomaly/validation.ts";
import { seeded } from "../../../lib/system/random.ts";

const random = seeded(1);
const channel = (steps, valueAt) => Float64Array.from({ length: steps }, (_, at) => valueAt(at));
const wave = (steps) => channel(steps, (at) => Math.sin(at / 8) + 0.1 * random());
const toggle = (steps) => channel(steps, (at) => +(at % 90 < 30));
const made = (channels, count, settings = {}) =>
  Array.from({ length: count }, (_, at) =>
    synthetic(fromColumns(channels), { steps: 4000, draw: at / count, seeds: [at], ...settings }),
  );
const runsOf = (labels) =>
  labels
    .join("")
    .match(/1+/g)
    .map(({ length }) => length);

test("every type gives finite values and both labels after the training part, whatever the series", () => {
  const series = [
    [wave(160)],
    [wave(5000)],
    [channel(200, () => 7)],
    [toggle(300)],
    [wave(300), toggle(300), channel(300, () => 0)],
  ];
  for (const channels of series)
    for (const type of TYPES)
      for (const steps of [160, 4000])
        for (const { values, labels, train } of made(channels, 4, { steps, types: { [type]: 1 } })) {
          assert.ok(values.data.every(Number.isFinite), type);
          assert.equal([values.shape[0], train * 4], [labels.length, labels.length], type);
          assert.ok(labels.includes(1, train) && labels.includes(0, train), type);
        }
});

test("the cases range from one point to a third of the series, and from one event to hundreds", () => {
  const cases = made([wave(1000)], 300);
  const runs = cases.map(({ labels }) => runsOf(labels));
  assert.equal([Math.min(...runs.flat()), Math.min(...runs.map(({ length }) => length))], [1, 1]);
  assert.ok(Math.max(...runs.flat()) > 0.25 * 4000 && Math.max(...runs.map(({ length }) => length)) > 200);
  const contaminated = cases.filter(({ labels, train }) => labels.indexOf(1) < train).length;
  assert.ok(contaminated > 15 && contaminated < 150);
  assert.equal(
    [...new Set(cases.map(({ type }) => type))].sort(),
    TYPES.filter((type) => type !== "broken-link").sort(),
  );
});

test("beside other channels a switch keeps its two values, and is sometimes the only one that is wrong", () => {
  const [clean, cases] = [toggle(4000), made([wave(4000), toggle(4000)], 60)];
  const switches = cases.map(({ values }) => columnOf(values, 1));
  assert.ok(switches.every((column) => column.every((value) => value === 0 || value === 1)));
  const spoilt = switches.filter((column) => column.some((value, at) => value !== clean[at])).length;
  assert.ok(spoilt > 3 && spoilt < 25);
  assert.ok(cases.some(({ type }) => type === "broken-link"));
  for (const { values } of made([wave(300), channel(300, () => Math.round(random()))], 10))
    assert.is(new Set(columnOf(values, 1)).size, 2);
});

test("a training part that is riddled with spikes loses them, so that none is left without a label", () => {
  const riddled = channel(500, (at) => random() + (at % 17 === 8 ? (at % 2 ? 50 : -50) : 0));
  const dense = made([riddled], 10).filter(({ type }) => type === "dense-spikes");
  assert.ok(dense.length >= 4);
  for (const { values, labels } of dense)
    assert.ok(values.data.every((value, at) => Math.abs(value) > 20 === (labels[at] === 1)));
});

test("large families get more cases, every series gets some, and no id shows through", () => {
  const here = Array.from({ length: 20 }, (_, at) => ({
    id: `secret${at}`,
    family: at < 2 ? "small" : "large",
    recipe: at,
  }));
  const cases = validation.cases(here, validation.objective.parse({ cases: 80 }), 1);
  assert.equal(
    [cases.filter(({ family }) => family === "small").length, new Set(cases.map(({ recipe }) => recipe)).size],
    [10, 20],
  );
  assert.not.match(JSON.stringify(cases), /secret/);
});

test.run();
