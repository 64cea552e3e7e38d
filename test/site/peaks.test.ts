import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { joinBands, peakSteps } from "../../lib/views/charts/peaks.ts";

test("a short series is kept whole, and a long one keeps each stretch's extremes", () => {
  assert.equal(peakSteps([3, 1, 2], 2), [0, 1, 2]);
  assert.equal(peakSteps([0, 1, 9, 1, 2, -4, 2, 3], 2), [0, 2, 5, 7]);
});

test("a spike and a dip of one step survive, wherever they lie", () => {
  const steps = fc.uniqueArray(fc.nat(9999), { minLength: 2, maxLength: 2 });
  const survives = ([spike, dip]) => {
    const values = new Float64Array(10_000).map((_, step) => Math.sin(step));
    [values[spike], values[dip]] = [5, -5];
    const kept = peakSteps(values, 50);
    assert.ok(kept.includes(spike) && kept.includes(dip) && kept.length <= 100);
    assert.ok(kept.every((step, at) => at === 0 || step > kept[at - 1]));
  };
  fc.assert(fc.property(steps, survives), { seed: 1 });
});

test("missing values hide no peak, and a stretch of them stays a gap", () => {
  assert.equal(peakSteps([NaN, 1, 7, NaN, NaN, NaN, NaN, NaN], 2), [1, 2, 7]);
});

test("bands that a picture could not tell apart are joined", () => {
  const bands = (text) => text.split(" ").map((band) => band.split("-").map(Number));
  assert.equal(joinBands(bands("20-21 0-9 2-3 10-12"), 2), bands("0-12 20-21"));
});

test.run();
