import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { imputation } from "../../../lib/kinds/imputation/index.ts";
import { impute } from "../../../tasks/imputation/programs/champion.ts";
import { near } from "../../support.ts";
import { baselines, callOf, casesOf, scoresOf } from "./cases.ts";

test("any window is filled with finite values, the same each time, and keeps what was visible", () => {
  const cell = fc.oneof(fc.constantFrom(Number.NaN, Number.NaN, 0, 1e9), fc.integer({ min: -3, max: 3 }));
  const row = fc.tuple(fc.constantFrom(1, 1, 1, 1e-3, 1e6), cell, cell, cell);
  const property = fc.property(fc.array(row, { minLength: 1, maxLength: 60, size: "max" }), (rows) => {
    const values = rows.map((each) => each.slice(1));
    const times = rows.map((_, step) => rows.slice(0, step + 1).reduce((sum, [gap]) => sum + gap, 0));
    const filled = impute(values, times, []).flat();
    assert.ok(
      values.flat().every((value, at) => (Number.isNaN(value) ? Number.isFinite(filled[at]) : filled[at] === value)),
    );
    assert.equal(impute(values, times, []).flat(), filled);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("the units of values and times do not matter", () => {
  const times = Array.from({ length: 40 }, (_, t) => t);
  const values = times.map((t) =>
    [1, 2, 3].map((c) => ((t * c) % 7 === 3 ? Number.NaN : Math.sin(t / 2) + Math.cos(t * t * c) / 5)),
  );
  const scaled = impute(
    values.map((row) => row.map((value) => 1000 * value + 50)),
    times.map((t) => 3600 * t),
    [],
  );
  near(
    scaled.flat().map((value) => (value - 50) / 1000),
    impute(values, times, []).flat(),
    1e-6,
  );
});

test("it beats a line on each generated signal", async () => {
  for (const source of await casesOf({ format: "generated", seed: 7, windows: 4 })) {
    const { data } = await imputation.load(source);
    const ours = (await scoresOf(data, await imputation.predict(data, undefined, callOf(impute)))).mae;
    assert.ok(ours < 0.9 * (await scoresOf(data, (await baselines(data)).linear)).mae, source.id);
  }
});

test.run();
