import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { Ranking } from "../../lib/metrics/ranking.ts";
import { sortOrder } from "../../lib/metrics/sort-order.ts";
import { seeded } from "../../lib/system/random.ts";

const SHAPES = [(u) => u - 0.5, (u) => 1e9 + u, (u) => -1 - u * 1e-12, (u) => Math.floor(4 * u) - 2, (u) => u ** 200];

const lists = fc.oneof(
  fc.float64Array({ minLength: 1, maxLength: 200, noNaN: true, size: "max" }),
  fc
    .tuple(fc.nat(), fc.integer({ min: 1, max: 3000 }), fc.constantFrom(...SHAPES))
    .map(([seed, length, shape]) => new Float64Array(length).map(seeded(seed)).map(shape)),
);

test("ranks and counts agree with a plain sort", () => {
  const agrees = (scores, other) => {
    const sorted = scores.toSorted();
    const ranking = new Ranking(scores);
    const thresholds = Float64Array.of(other, 0, -0, ...scores.subarray(0, 10));
    const counts = (holds) => Int32Array.from(thresholds, (at) => scores.filter((score) => holds(score, at)).length);
    assert.equal(
      ranking.countsAbove(thresholds, false),
      counts((score, at) => score > at),
    );
    assert.equal(
      ranking.countsAbove(thresholds, true),
      counts((score, at) => score >= at),
    );
    assert.ok(ranking.valuesAt(Int32Array.from(scores.keys())).every((value, rank) => sorted[rank] === value));
  };
  fc.assert(fc.property(lists, fc.double(), agrees), { seed: 1, numRuns: 150 });
});

test("the radix sort agrees with a plain sort, and says where each value came from", () => {
  const agrees = (scores) => {
    const { values, order } = sortOrder(scores);
    assert.ok(scores.toSorted().every((value, rank) => values[rank] === value && scores[order[rank]] === value));
    assert.is(new Set(order).size, scores.length);
  };
  fc.assert(fc.property(lists, agrees), { seed: 1, numRuns: 150 });
});

test.run();
