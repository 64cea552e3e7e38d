import { median } from "simple-statistics";
import { autocorrelationWindow, scoreAnomalies } from "../../dist/index.js";
import { createFinder } from "../../lib/data/find/finder.ts";
import { toSeries } from "../../lib/kinds/anomaly/series.ts";
import { seeded } from "../../lib/system/random.ts";
import { listCases } from "../../lib/task/cases.ts";
import { loadTask } from "../../lib/task/task.ts";
import { pythonWith } from "../../scripts/python.ts";
import { near } from "../support.ts";
import { report, runPeer, timeOf } from "./measure.ts";

/** Evenly spread events of one length, under noisy scores that are a little higher inside them. */
function series(steps, events, length) {
  const random = seeded(steps, events);
  const labels = new Uint8Array(steps);
  for (let j = 0; j < events; j++) {
    const start = Math.floor(((j + 0.5 * random()) * steps) / events);
    labels.fill(1, start, start + length);
  }
  return { labels, scores: new Float64Array(steps).map((_, i) => random() + random() + 0.5 * labels[i]), window: 100 };
}

/** The first Stock series, scored by its distance from the training median. */
async function stockSeries() {
  const task = loadTask("tsb-ad-u");
  const source = (await listCases(task, createFinder("."))).find(({ family, absent }) => family === "Stock" && !absent);
  const { values, labels, train } = toSeries((await task.kind.load(source)).data);
  const centre = median([...values.data.subarray(0, train)]);
  return {
    labels,
    scores: values.data.map((value) => Math.abs(value - centre)),
    window: autocorrelationWindow(values.data),
  };
}

function besideReference(what, input) {
  const python = pythonWith(
    ".venv/tsb-ad",
    ["sklearn", "TSB_AD"],
    ["numpy", "scikit-learn"],
    ["--no-deps", "TSB-AD==1.5"],
  );
  const peer = runPeer(python, "anomaly_peer.py", { ...input, labels: [...input.labels], scores: [...input.scores] });
  const score = (metrics) => scoreAnomalies({ ...input, convention: "tsb-ad", metrics });
  near(score(["vus-pr", "vus-roc"]), { "vus-pr": peer.metrics["VUS-PR"], "vus-roc": peer.metrics["VUS-ROC"] });
  report(
    `VUS, ${what}`,
    timeOf(() => score(["vus-pr", "vus-roc"]), 101),
    { name: "TSB-AD", ms: peer.vusMs },
  );
  report(
    `nine metrics, ${what}`,
    timeOf(() => score(undefined), 51),
    { name: "TSB-AD", ms: peer.nineMs },
  );
}

export default async function () {
  besideReference("100,000 points, 10 events, window 100", series(100_000, 10, 100));
  if (process.env.PODIUM_DATA) {
    const stock = await stockSeries();
    besideReference(`a Stock series, window ${stock.window}`, stock);
  } else {
    console.log("the Stock series needs PODIUM_DATA");
  }
  const plain = series(1e6, 100, 100);
  const inputs = {
    "1,000 points": series(1000, 3, 10),
    "1 million points": plain,
    "10 million points": series(1e7, 1000, 100),
    "1 million points, 5 distinct scores": { ...plain, scores: plain.scores.map((score) => Math.round(2 * score)) },
    "1 million points, scores near 1e9": { ...plain, scores: plain.scores.map((score) => score + 1e9) },
    "1 million points, 100,000 events": series(1e6, 1e5, 2),
    "1 million points, 5 events of 20,000": series(1e6, 5, 20_000),
  };
  for (const [what, input] of Object.entries(inputs)) {
    for (const convention of ["tsb-ad", "time-rcd", "tab"]) {
      const runs = input.labels.length > 1e5 ? 1 : 101;
      report(
        `all of ${convention}, ${what}`,
        timeOf(() => scoreAnomalies({ ...input, convention }), runs),
      );
    }
  }
}
