import { test } from "uvu";
import * as assert from "uvu/assert";
import { scoreEvents } from "../../../lib/index.ts";
import { metricsAt } from "../../../lib/metrics/events/catalog.ts";
import { near, refuses, vectors } from "../../support.ts";

const example = {
  numMarks: 3,
  truth: { dt: [[1, 1, 2]], marks: [[0, 1, 0]] },
  predicted: { dt: [[0.5, 2, 1]], marks: [[0, 0, 2]] },
};

for (const { name, numMarks, true: truth, predicted, expected } of vectors("events.jsonl")) {
  test(`meets OpenFIM's figures: ${name}`, () => {
    const scores = scoreEvents({ numMarks, truth, predicted });
    assert.equal(Object.keys(scores), Object.keys(expected));
    for (const id of Object.keys(expected)) near(scores[id], expected[id], 1e-5 + 1e-5 * expected[id], id);
  });
}

test("takes typed rows, and only the metrics asked for", () => {
  const truth = { dt: [Float32Array.of(1, 1, 2)], marks: [Uint8Array.of(0, 1, 0)] };
  const scores = scoreEvents({ ...example, truth, metrics: ["otd"] });
  assert.equal(Object.keys(scores), ["otd"]);
  near(scores.otd, 5.114286, 1e-6);
});

test("next-event metrics pool events, so a long row weighs more", () => {
  const truth = { dt: [[1], [1, 1, 1]], marks: [[0], [1, 1, 1]] };
  const predicted = { dt: [[3], [1, 1, 1]], marks: [[1], [1, 1, 1]] };
  near(scoreEvents({ numMarks: 2, truth, predicted, convention: "next-event" }), {
    accuracy: 0.75,
    rmse: 1,
    smape: 25,
  });
});

test("a forecast that is wrong in every way reaches the declared maxima", () => {
  const side = (gap, mark) => ({ dt: [Array(20).fill(gap)], marks: [Array(20).fill(mark)] });
  const scores = scoreEvents({ numMarks: 2, truth: side(1, 0), predicted: side(0, 1) });
  const bounded = metricsAt(20).filter(({ range }) => range[1] < Infinity);
  assert.is(bounded.length, 3);
  for (const { id, range } of bounded) near(scores[id], range[1], 1e-9, id);
});

test("bad input names its place", async () => {
  const predicted = (dt, marks) => () => scoreEvents({ ...example, predicted: { dt, marks } });
  await refuses(predicted([[1, -1, 1]], [[0, 0, 0]]), /predicted\.dt\[0\]\[1\] is -1, so the times are not sorted/);
  await refuses(predicted([[1, 1, Number.NaN]], [[0, 0, 0]]), /predicted\.dt\[0\]\[2\] is missing/);
  await refuses(predicted([[1, "1", 1]], [[0, 0, 0]]), /predicted\.dt\[0\]\[1\] is "1"/);
  await refuses(predicted([[1, 1, 1]], [[0, 3, 0]]), /predicted\.marks\[0\]\[1\] is 3; .* from 0 to 2/);
  await refuses(predicted([[1, 1, 1]], [[0.5, 0, 0]]), /predicted\.marks\[0\]\[0\] is 0.5/);
  await refuses(predicted([[1, 1]], [[0, 0, 0]]), /predicted\.dt\[0\] has 2 events and truth\.dt\[0\] has 3/);
  await refuses(predicted([1, 1, 1], [0, 0, 0]), /predicted\.dt\[0\] must be a row/);
  await refuses(predicted([[1], [1]], [[0]]), /predicted\.dt has 2 rows/);
  await refuses(() => scoreEvents({ ...example, truth: { dt: [[1], [1, 2]] } }), /cut every row to the horizon/);
  await refuses(() => scoreEvents({ ...example, truth: { dt: [Array(1001)] } }), /over the limit of 1000/);
  await refuses(() => scoreEvents({ ...example, truth: undefined }), /truth\.dt must be a list/);
  await refuses(() => scoreEvents({ ...example, numMarks: 0 }), /numMarks is 0/);
  await refuses(() => scoreEvents({ ...example, metrics: ["rmse_e"] }), /did you mean "rmse-e"/);
  await refuses(() => scoreEvents({ ...example, metrics: ["accuracy"] }), /next-event convention/);
});

test.run();
