import { sum } from "simple-statistics";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { generated } from "../../lib/audit/subjects.ts";
import { kindNamed } from "../../lib/kinds/registry.ts";
import { fileWith, near } from "../support.ts";

/** Generated inputs as `score` sees them: the metrics, and each column of the working by its table and name. */
async function* explained(id, convention, { suite: at = 0, metric = "", options = () => ({}) } = {}) {
  const kind = kindNamed(id);
  const { suites, explain } = await kind.auditor();
  for (const input of generated(suites[at], 20, 3)) {
    const { extension, text } = suites[at].probe.save(input, metric, convention);
    const [file, settings] = [fileWith(`a.${extension}`, text), { convention, columns: {}, ...options(input) }];
    const working = await explain(file, settings);
    const column = (title, name) => {
      const { columns, rows } = working.find((each) => each.title === title);
      assert.ok(columns.includes(name), name);
      return rows.map((row) => row[columns.indexOf(name)]);
    };
    yield { input, column, metrics: (await kind.scoreFile(file, settings)).metrics };
  }
}

const mean = (values) => sum(values) / values.length;

for (const convention of ["tsb-ad", "time-rcd", "tab"]) {
  test(`under ${convention} the events' shares sum to the areas, and the thresholds give F1`, async () => {
    const options = ({ window }) => ({ window: String(window) });
    for await (const { input, column, metrics } of explained("anomaly", convention, { options })) {
      for (const id of ["vus-pr", "auc-pr", "auc-roc", ...(convention === "tab" ? ["r-auc-pr"] : [])])
        near(sum(column("Events", id)), metrics[id], 1e-12, id);
      if (convention === "tab") {
        near(mean(column("Thresholds", "f1")), metrics.f1, 1e-12);
        continue;
      }
      const predicted = column("Thresholds", "steps predicted")[column("Thresholds", "metric").indexOf("f1")];
      near((2 * sum(column("Events", "f1 hits"))) / (predicted + sum(input.labels)), metrics.f1, 1e-5);
      assert.is(column("Window", "width").at(-1), input.window);
    }
  });
}

test("the marks' shares sum to the event metrics", async () => {
  for await (const { column, metrics } of explained("events", "long-horizon")) {
    for (const id of ["otd", "rmse-e"]) near(sum(column("Marks", id)), metrics[id], 1e-10, id);
    near(mean(column("Penalties", "distance")), metrics.otd, 1e-10);
    near(mean(column("Sequences", "smape-dt")), metrics["smape-dt"], 1e-10);
  }
  for await (const { column, metrics } of explained("events", "next-event", { suite: 1 }))
    near(sum(column("Marks", "accuracy")), metrics.accuracy, 1e-12);
});

test("the rates', states' and times' shares give the jump metrics", async () => {
  for await (const { column, metrics } of explained("jump", undefined)) {
    near(sum(column("Rates", "rate-rmse")), metrics["rate-rmse"], 1e-12);
    near(sum(column("Initial distribution", "cross-entropy")), metrics["cross-entropy"], 1e-12);
    for (const id of ["hellinger-models", "hellinger-paths"]) near(mean(column("Times", id)), metrics[id], 1e-12);
  }
});

for (const convention of ["pooled", "per-series"]) {
  test(`the sums give the ${convention} imputation metrics, and the largest errors come first`, async () => {
    for await (const { input, column, metrics } of explained("imputation", convention)) {
      for (const id of Object.keys(metrics)) near(mean(column("Sums", id)), metrics[id], 1e-12, id);
      const [truth, prediction, mask] = [input.truth, input.prediction, input.mask].map((cube) => cube.flat(2));
      const errors = truth.map((value, at) => mask[at] * Math.abs(prediction[at] - value));
      near(column("Largest errors", "share of Σ|e|")[0], Math.max(...errors) / sum(errors), 1e-12);
    }
  });
}

test.run();
