import { test } from "uvu";
import * as assert from "uvu/assert";
import { elitesOf } from "../../lib/evolve/archive.ts";
import { population } from "../../lib/evolve/population.ts";
import { seeded } from "../../lib/system/random.ts";

function scored(number, island, families, characters = 100) {
  const score = (families[0] + families[1]) / 2;
  const verdict = { status: "scored", score, fitness: 1 + score, families, groups: {}, seconds: 0 };
  return { number, island, parent: 0, source: `program ${number}`, length: { lines: 1, characters }, verdict };
}

const failed = (number, more) => ({
  number,
  island: 0,
  parent: 0,
  verdict: { status: "failed", reason: "why" },
  ...more,
});
const start = scored(0, undefined, [0.2, 0.2]);
const numbers = (attempts) => elitesOf(attempts, 2, "higher").map((elites) => elites.map(({ number }) => number));
const plan = (attempts, seed = 0) =>
  population.plan(attempts, attempts.length, { islands: 2, better: "higher", random: seeded(seed) });

test("an island keeps the best of each size and behaviour, and the shorter of two equals", () => {
  const attempts = [
    start,
    scored(1, 0, [0.8, 0.2]),
    scored(2, 0, [0.7, 0.2]),
    scored(3, 0, [0.2, 0.4]),
    scored(4, 0, [0.3, 0.2], 30),
    scored(5, 0, [0.2, 0.4], 99),
  ];
  assert.equal(numbers(attempts), [[1, 5, 4], [0]]);
});

test("an island's best reaches the next only when it migrates", () => {
  const attempts = [start, scored(1, 0, [0.8, 0.2]), ...Array.from({ length: 9 }, (_, at) => failed(at + 2))];
  assert.equal(numbers(attempts.slice(0, -1)), [[1], [0]]);
  assert.equal(numbers(attempts), [[1], [1]]);
});

test("parents come from the island whose turn it is, and inspiration from other elites", () => {
  const attempts = [start, scored(1, 0, [0.8, 0.2]), scored(2, 1, [0.9, 0.2]), scored(3, 0, [0.2, 0.4])];
  attempts.push(scored(4, 1, [0.1, 0.1]));
  const plans = Array.from({ length: 40 }, (_, seed) => plan(attempts, seed));
  assert.equal([...new Set(plans.map(({ island, parent }) => `${island} ${parent}`))].sort(), ["0 1", "0 3"]);
  for (const { parent, views } of plans)
    assert.equal([parent, ...views[0].others.map(({ number }) => number)].sort(), [1, 2, 3]);
});

test("each failure is carried back once, also while others are under way", () => {
  const attempts = [start, scored(1, 1, [0.8, 0.2]), failed(2, { island: 1, parent: 1 }), failed(3), { number: 4 }];
  const { answers, parent, island } = plan(attempts);
  assert.equal([answers, parent, island], [2, 1, 1]);
  assert.is(plan([...attempts, { number: 5, answers: 2 }]).answers, 3);
  assert.is(plan([...attempts, { number: 5, answers: 2 }, { number: 6, answers: 3 }]).answers, undefined);
});

test.run();
