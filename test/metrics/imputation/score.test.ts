import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { scoreImputation } from "../../../lib/index.ts";
import { near, refuses, vectors } from "../../support.ts";

const ofKind = (kind) => vectors("imputation.jsonl").filter((each) => each.kind === kind);

for (const { name, input, expected, tolerance } of ofKind("metrics")) {
  test(name, () => {
    const { count: _, ...metrics } = expected;
    const [truth, prediction, mask] = [input.truth, input.prediction, input.mask].map((cells) => cells.flat(2));
    near(scoreImputation({ truth, prediction, mask }), metrics, tolerance);
  });
}

for (const { name, input, expected, tolerance } of ofKind("series_metrics")) {
  test(name, () => {
    const { mae_std: spread, ...metrics } = expected;
    const score = (truths, predictions) => {
      const truth = truths.flat(2);
      const lengths = truths.map((series) => series.flat().length);
      return scoreImputation({ truth, prediction: predictions.flat(2), mask: truth.map(() => true), lengths });
    };
    near(score(input.truth, input.prediction), metrics, tolerance);
    const maes = input.truth.map((series, at) => score([series], [input.prediction[at]]).mae);
    near(Math.hypot(...maes.map((mae) => mae - metrics.mae)) / Math.sqrt(maes.length - 1), spread, tolerance);
  });
}

test("visible cells never count, and MAE is at most RMSE", () => {
  const cell = fc.tuple(fc.integer({ min: -99, max: 99 }), fc.integer({ min: -99, max: 99 }), fc.boolean());
  const property = fc.property(fc.array(cell), (more) => {
    const [truth, prediction, mask] = [0, 1, 2].map((at) => [[1, 2, true], ...more].map((each) => each[at]));
    const scores = scoreImputation({ truth, prediction, mask });
    const spoilt = prediction.map((value, at) => (mask[at] ? value : Number.NaN));
    assert.equal(scoreImputation({ truth: Int8Array.from(truth), prediction: spoilt, mask }), scores);
    assert.ok(scores.mae <= scores.rmse + 1e-12);
  });
  fc.assert(property, { seed: 1 });
});

test("MRE is undefined where every true value is 0", () => {
  assert.equal(scoreImputation({ truth: [0], prediction: [2], mask: [1] }), { mae: 2, mse: 4, rmse: 2, mre: null });
});

test("bad input is refused with its place", async () => {
  const score = (changes) => () => scoreImputation({ truth: [1, 2], prediction: [1, 2], mask: [0, 1], ...changes });
  await refuses(score({ mask: [0, 0] }), /the mask is empty/);
  await refuses(score({ truth: [1, null] }), /the mask is empty/);
  await refuses(score({ mask: [1] }), /have 2, 2 and 1 cells/);
  await refuses(score({ mask: [0, 0.5] }), /cell 1: the mask is 0.5/);
  await refuses(score({ prediction: [1, null] }), /cell 1: the prediction is missing/);
  await refuses(score({ truth: [1, Infinity] }), /cell 1: the truth is infinite/);
  await refuses(score({ truth: [[1], [2]] }), /cell 0: the truth is not a number/);
  await refuses(score({ mask: undefined }), /mask must be a flat array/);
  await refuses(score({ lengths: [3, -1] }), /add up to the 2 cells/);
  await refuses(score({ metrics: ["rmsee"] }), /did you mean "rmse"/);
});

test.run();
