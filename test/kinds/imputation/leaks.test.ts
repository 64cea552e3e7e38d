import { test } from "uvu";
import * as assert from "uvu/assert";
import { digestArrays } from "../../../lib/data/digest.ts";
import { imputation } from "../../../lib/kinds/imputation/index.ts";
import { callOf, casesOf, POINT } from "./cases.ts";

const ROWS = 730;
const MASKS = [
  { pattern: "point", rate: 0.3, unscored: 0.1 },
  { pattern: "subsequence", rate: 0.2, length: 5 },
  { pattern: "block", rate: 0.2 },
  { pattern: "gap", rate: 0.2 },
];

/** Two columns of days from July 2016, in which `changed` picks cells, by their row-major place, to be other values. */
function csv(changed = (_) => false) {
  const cell = (at) => (changed(at) ? -7 - at : Math.sin(at));
  const date = (row) => new Date(Date.UTC(2016, 6, 1 + row)).toISOString();
  const rows = Array.from({ length: ROWS }, (_, row) => `${date(row)},${cell(2 * row)},${cell(2 * row + 1)}\n`);
  return { "a.csv": `date,x,y\n${rows.join("")}` };
}

const dataOf = async (source) => (await imputation.load(source)).data;

async function shown(source) {
  const calls = [];
  const record = (...args) => {
    calls.push(args);
    return args[0].map((row) => row.map(() => 0));
  };
  await imputation.predict(await dataOf(source), undefined, callOf(record));
  return calls;
}

async function validationOf(cases, protocol, seed = 1) {
  const { objective, cases: list, derive } = imputation.validation;
  const trials = list(cases, objective.parse({}), seed, imputation.protocol.parse(protocol));
  return Promise.all(trials.map(async (source) => derive(await dataOf(source), source.trial, protocol)));
}

for (const mask of MASKS) {
  const dataset = { format: "table", path: "a.csv" };
  const protocol = { masks: [mask], repeats: 2 };

  test(`${mask.pattern}: what a program is shown does not depend on a hidden value`, async () => {
    const [source] = await casesOf(dataset, csv(), protocol);
    const hidden = (await dataOf(source)).mask.data;
    const [altered] = await casesOf(
      dataset,
      csv((at) => hidden[at] > 0),
      protocol,
    );
    assert.is.not(digestArrays(await dataOf(altered)), digestArrays(await dataOf(source)));
    const calls = await shown(source);
    assert.equal(await shown(altered), calls);
    assert.equal(calls[0][0].flat().map(Number.isNaN), calls[0][2].flat());
  });

  test(`${mask.pattern}: without a training part, validation depends on no cell that any case hides`, async () => {
    const cases = await casesOf(dataset, csv(), protocol);
    const masks = await Promise.all(cases.map(async (source) => (await dataOf(source)).mask.data));
    const isHidden = (at) => masks.some((each) => each[at] > 0);
    const digests = async (changed) =>
      (await validationOf(await casesOf(dataset, csv(changed), protocol), protocol)).map(digestArrays);
    assert.equal(await digests(isHidden), await digests(undefined));
    assert.not.equal(await digests((at) => !isHidden(at)), await digests(undefined));
  });
}

for (const dataset of [
  { format: "table", path: "a.csv", train: 427, window: 48 },
  { format: "tsi-bench", name: "ETT_h1", path: "a.csv" },
]) {
  test(`${dataset.format}: validation depends on nothing past the training part`, async () => {
    const digests = async (changed) =>
      (await validationOf(await casesOf(dataset, csv(changed)), POINT)).map(digestArrays);
    assert.equal(await digests((at) => at >= 2 * 427), await digests(undefined));
    assert.not.equal(await digests((at) => at === 0), await digests(undefined));
  });

  test(`${dataset.format}: the two parts of the objective share no window`, async () => {
    const cases = await casesOf(dataset, csv());
    const [[odd], [even]] = [await validationOf(cases, POINT, 1), await validationOf(cases, POINT, 2)];
    assert.not(odd.values.data.some((value) => even.values.data.includes(value)));
  });
}

test("generated validation windows are not the test's", async () => {
  const cases = await casesOf({ format: "generated", windows: 1 });
  const [trial] = await validationOf(cases, POINT);
  assert.not.equal(trial.values, (await dataOf(cases[0])).values);
});

test.run();
