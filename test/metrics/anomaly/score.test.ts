import { test } from "uvu";
import * as assert from "uvu/assert";
import { measureAnomalies, scoreAnomalies } from "../../../lib/metrics/anomaly/score.ts";
import { tabWindow } from "../../../lib/metrics/anomaly/tab.ts";
import { findEvents } from "../../../lib/metrics/anomaly/truth.ts";
import { near, refuses, vectors } from "../../support.ts";

const cases = vectors("anomaly.jsonl");

for (const convention of ["tsb-ad", "time-rcd", "tab"]) {
  test(`${convention} reports exactly its metrics, and meets every vector`, () => {
    for (const { name, labels, scores, window, train_scores, expected } of cases) {
      const actual = scoreAnomalies({ labels, scores, convention, window, trainScores: train_scores });
      assert.equal(Object.keys(actual).sort(), Object.keys(expected[convention]).sort());
      near(actual, expected[convention], 1e-9, name);
    }
  });
}

test("a fixed threshold meets every vector", () => {
  for (const { name, labels, scores, fixed } of cases) {
    for (const convention of ["tsb-ad", "tab"]) {
      near(scoreAnomalies({ labels, scores, convention, threshold: fixed.threshold }), fixed[convention], 1e-9, name);
    }
  }
});

test("TAB's window and each of its ten ratios meet every vector", () => {
  for (const { name, labels, scores, train_scores, tab_window, tab_by_ratio } of cases) {
    assert.is(tabWindow(findEvents(Uint8Array.from(labels))), tab_window, name);
    const input = { labels, scores, convention: "tab", trainScores: train_scores };
    measureAnomalies(input).thresholds.f1.forEach((threshold, k) => {
      const actual = scoreAnomalies({ ...input, threshold });
      for (const id of Object.keys(tab_by_ratio)) near(actual[id], tab_by_ratio[id][k], 1e-9, `${name} ${id} ${k}`);
    });
  }
});

test("takes typed arrays, views into them and booleans, and changes none", () => {
  const { labels, scores, window, expected } = cases[0];
  const view = Float64Array.from([9, ...scores]).subarray(1);
  near(scoreAnomalies({ labels: labels.map(Boolean), scores: view, convention: "tsb-ad", window }), expected["tsb-ad"]);
  assert.equal([...view], scores);
});

test("asks rather than guess, and names bad input", async () => {
  const input = { labels: [0, 1, 0], scores: [1, 2, 3], convention: "tsb-ad", window: 2 };
  await refuses(() => scoreAnomalies({ ...input, convention: undefined }), /a convention is needed/);
  await refuses(() => scoreAnomalies({ ...input, window: undefined }), /needs a window/);
  await refuses(() => scoreAnomalies({ ...input, window: 1.5 }), /whole number/);
  await refuses(() => scoreAnomalies({ ...input, metrics: ["vus_pr"] }), /did you mean "vus-pr"/);
  await refuses(() => scoreAnomalies({ ...input, scores: [1, Number.NaN, 3] }), /scores\[1\] is NaN/);
  await refuses(() => scoreAnomalies({ ...input, scores: [1, null, 3] }), /scores\[1\] is null/);
  await refuses(() => scoreAnomalies({ ...input, labels: [0, 2, 0] }), /labels\[1\] is 2/);
  await refuses(() => scoreAnomalies({ ...input, labels: [0, 1] }), /2 labels and 3 scores/);
  assert.equal(scoreAnomalies({ ...input, window: undefined, metrics: ["auc-roc"] }), { "auc-roc": 0.5 });
});

test.run();
