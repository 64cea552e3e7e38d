import { test } from "uvu";
import * as assert from "uvu/assert";
import { digestArrays } from "../../../lib/data/digest.ts";
import { events } from "../../../lib/kinds/events/index.ts";
import { toSplit } from "../../../lib/kinds/events/sequences.ts";
import { refuses } from "../../support.ts";
import { casesOf, csvOf, protocolOf, sequencesOf } from "./support.ts";

const { objective, cases, derive } = events.validation;
const train = sequencesOf(...Array.from({ length: 8 }, (_, at) => `0:0 ${at + 1}:1 20:0`));
const tests = [sequencesOf("0:0 1:1 2:0", "0:1 1:1 2:0"), sequencesOf("3:2 4:2 9:1 9:1", "0:0 7:2")];
const splits = { format: "splits", marks: 3, train: { path: "a.csv" }, test: { path: "b.csv" } };

async function derived(here, seed = 1, given = {}) {
  const made = cases(here, objective.parse(given), seed, protocolOf());
  return Promise.all(made.map(async (each) => derive((await events.load(each)).data, each.trial, protocolOf())));
}

const digests = async (...args) => (await derived(...args)).map(digestArrays);

test("no test value changes a validation case", async () => {
  const layouts = [
    (held) => casesOf({ "a.csv": csvOf(train), "b.csv": csvOf(held) }, splits),
    (held) => casesOf({ "a.csv": csvOf([...train, ...held]) }, { format: "file", path: "a.csv", marks: 3 }),
    (held) => casesOf({}, { format: "generated", train: 8, test: held[0].length }),
  ];
  for (const layout of layouts) {
    const [one, other] = await Promise.all(tests.map(layout));
    assert.is.not(...(await Promise.all([one, other].map(async ([c]) => digestArrays((await events.load(c)).data)))));
    assert.equal(await digests(one), await digests(other));
  }
});

test("no target is in its own pool, or a target under the next seed", async () => {
  const here = await casesOf({ "a.csv": csvOf(train), "b.csv": "never read" }, splits);
  const folds = [...(await derived(here, 1)), ...(await derived(here, 2))].map(toSplit);
  const names = (sequences) => sequences.map(({ gaps }) => gaps[1]);
  const all = [1, 2, 3, 4, 5, 6, 7, 8];
  assert.equal(folds.flatMap(({ targets }) => names(targets)).sort(), all);
  for (const { context, targets } of folds) assert.equal(names([...context, ...targets]).sort(), all);
  await refuses(() => derived(here, 1, { folds: 5 }), /needs 10 training sequences, and a dataset has 8/);
});

test("the prior needs no data, and each seed draws other processes", async () => {
  const prior = { source: "prior", folds: 1 };
  const [first, again, second] = await Promise.all([1, 1, 2].map((seed) => digests([], seed, prior)));
  assert.equal(first, again);
  assert.is(new Set([...first, ...second]).size, 8);
});

test.run();
