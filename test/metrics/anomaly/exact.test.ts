import { test } from "uvu";
import * as assert from "uvu/assert";
import { scoreAnomalies } from "../../../lib/metrics/anomaly/score.ts";
import { seeded } from "../../../lib/system/random.ts";
import { near, vectors } from "../../support.ts";

const cases = new Map(vectors("anomaly.jsonl").map((line) => [line.name, line]));
const exact = ({ labels, scores, window }, more = {}) =>
  scoreAnomalies({ labels, scores, window, convention: "exact", ...more });

test("it gives the values that the manual lists for upstream's code without each quirk", () => {
  const without = {
    "rare-anomaly": { "vus-pr": 1, "pa-f1": 1 },
    "first-event-hit-late": { "pa-f1": 1 },
    "only-last-index-hit": { "event-f1": 1 },
    "perfect-ranking": { f1: 1 },
    "heavy-tail-scores": { "pa-f1": 0.833 },
    "false-alarms-after": { "f1-t": 0.32 },
    "float32-collapse": { "f1-t": 0.921 },
    "n-10-affiliation": { f1: 0.571 },
  };
  for (const [name, expected] of Object.entries(without)) near(exact(cases.get(name)), expected, 5e-4, name);
});

test("constant scores have every figure, and labels of one class none", () => {
  assert.ok(Object.values(exact(cases.get("constant-scores"))).every((value) => value > 0 && value < 1));
  for (const name of ["no-anomalies", "all-anomalous"])
    assert.ok(Object.values(exact(cases.get(name))).every((value) => value === null));
});

test("past 65,535 thresholds, no fixed threshold beats the best, and time may be reversed", () => {
  const random = seeded(5);
  const labels = Array.from({ length: 150_000 }, (_, at) => +(at % 1000 < 600));
  const scores = labels.map((label) => random() + 0.3 * label);
  const input = { labels, scores, window: 6 };
  const all = exact(input);
  near(exact({ labels: labels.toReversed(), scores: scores.toReversed(), window: 6 }), all);
  near(all.f1, scoreAnomalies({ ...input, convention: "tsb-ad", metrics: ["f1"] }).f1, 1e-4);
  near(all["vus-pr"], scoreAnomalies({ ...input, convention: "tsb-ad", metrics: ["vus-pr"] })["vus-pr"], 0.01);
  for (const threshold of [0.2, 0.3, 1, 1.29])
    for (const [id, f] of Object.entries(exact(input, { threshold }))) assert.ok(f <= all[id] + 1e-9, id);
});

test.run();
