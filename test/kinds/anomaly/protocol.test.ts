import { test } from "uvu";
import * as assert from "uvu/assert";
import { ndarray } from "../../../lib/data/arrays.ts";
import { generateSeries, listGenerated } from "../../../lib/kinds/anomaly/generate.ts";
import { anomaly } from "../../../lib/kinds/anomaly/index.ts";
import { ANOMALY_TYPES, inject } from "../../../lib/kinds/anomaly/inject.ts";
import { toArrays } from "../../../lib/kinds/anomaly/series.ts";
import { findEvents } from "../../../lib/metrics/anomaly/truth.ts";
import { seeded } from "../../../lib/system/random.ts";

const seriesWith = (labels) =>
  toArrays({ values: ndarray(Float64Array.of(0, 1, 2, 3, 4), [5, 1]), labels: Uint8Array.from(labels), train: 2 });

test("each convention shows the program its own part of the series, and no label", async () => {
  const shown = async (protocol) => {
    const calls = [];
    await anomaly.predict(seriesWith([0, 0, 0, 1, 0]), protocol, async (...args) => {
      calls.push(args.map(({ data }) => data.join("")));
      return [ndarray(new Float64Array(args[1].shape[0]))];
    });
    return calls;
  };
  assert.equal(await shown({ convention: "tsb-ad" }), [["01", "01234"]]);
  assert.equal(await shown({ convention: "time-rcd" }), [["01", "234"]]);
  assert.equal(await shown({ convention: "tab", pool: "train-and-test" }), [
    ["01", "234"],
    ["01", "01"],
  ]);
});

test("a series with one class follows its convention, and is noted", () => {
  const scored = (convention, labels, steps) =>
    anomaly.score(seriesWith(labels), { scores: ndarray(new Float64Array(steps).map((_, i) => i)) }, { convention }, [
      "auc-pr",
      "vus-pr",
    ]);
  assert.equal(scored("tsb-ad", [1, 1, 1, 1, 1], 5).metrics, { "auc-pr": 0, "vus-pr": 0 });
  assert.equal(scored("time-rcd", [0, 0, 1, 1, 1], 3).metrics, { "auc-pr": 1, "vus-pr": 0 });
  assert.equal(scored("tab", [1, 0, 0, 0, 0], 3).metrics, { "auc-pr": 0, "vus-pr": null });
  assert.match(scored("tab", [1, 0, 0, 0, 0], 3).notes[0], /no anomaly in the scored part/);
});

test("generated series repeat for a seed, and have three events after a clean training part", () => {
  const cases = listGenerated({ seed: 5, steps: 1000, repeats: 1 });
  assert.is(cases.length, 40);
  for (const { recipe } of cases) {
    const series = generateSeries(recipe);
    assert.equal(generateSeries(recipe), series);
    assert.not.equal(generateSeries({ ...recipe, seeds: [6] }).values, series.values);
    const { starts } = findEvents(series.labels);
    assert.ok(starts.length === 3 && starts[0] >= series.train && series.values.data.every(Number.isFinite));
  }
});

test("each anomaly type changes its stretch and nothing else", () => {
  const clean = new Float64Array(300).map((_, i) => Math.sin(i / 4) + Math.sin(i / 11));
  for (const type of ANOMALY_TYPES) {
    const spoilt = clean.slice();
    inject(spoilt, type, 200, 40, seeded(1));
    const changed = [...clean.keys()].filter((i) => spoilt[i] !== clean[i]);
    assert.ok(changed.length > 30 && changed[0] >= 200 && changed.at(-1) < 240, type);
  }
});

test.run();
