import { median } from "simple-statistics";
import { autocorrelationWindow, getMetrics, scoreAnomalies } from "../../dist/index.js";
import { createFinder } from "../../lib/data/find/finder.ts";
import { toSeries } from "../../lib/kinds/anomaly/series.ts";
import { listCases } from "../../lib/task/cases.ts";
import { loadTask } from "../../lib/task/task.ts";
import { pythonWith } from "../../scripts/python.ts";
import { near } from "../support.ts";
import { series, skewed } from "./anomaly-series.ts";
import { report, runPeer, timeOf } from "./measure.ts";

/** A family's first series, scored by its distance from the training median. */
async function realSeries(wanted) {
  const task = loadTask("tsb-ad-u");
  const source = (await listCases(task, createFinder("."))).find(({ family, absent }) => family === wanted && !absent);
  const { values, labels, train } = toSeries((await task.kind.load(source)).data);
  const centre = median([...values.data.subarray(0, train)]);
  return {
    labels,
    scores: values.data.map((value) => Math.abs(value - centre)),
    window: autocorrelationWindow(values.data),
  };
}

/** `nine` also times `get_metrics`, which takes TSB-AD up to minutes. */
function besideReference(what, input, nine = false) {
  const python = pythonWith(
    ".venv/tsb-ad",
    ["sklearn", "TSB_AD"],
    ["numpy", "scikit-learn"],
    ["--no-deps", "TSB-AD==1.5"],
  );
  const job = { ...input, labels: [...input.labels], scores: [...input.scores], nine };
  const peer = runPeer(python, "anomaly_peer.py", job);
  near(getMetrics(input), peer.metrics);
  near(peer.clientMetrics, peer.metrics);
  const vus = () => scoreAnomalies({ ...input, convention: "tsb-ad", metrics: ["vus-pr", "vus-roc"] });
  console.log(`${what}: ${input.labels.length} points, window ${input.window}`);
  report("  VUS", timeOf(vus, 101), { name: "TSB-AD", ms: peer.vusMs });
  report("  VUS from Python", peer.clientVusMs, { name: "TSB-AD", ms: peer.vusMs });
  if (!nine) return;
  report(
    "  nine metrics",
    timeOf(() => getMetrics(input), 51),
    { name: "TSB-AD", ms: peer.nineMs },
  );
  report("  get_metrics from Python", peer.clientNineMs, { name: "TSB-AD", ms: peer.nineMs });
}

export default async function () {
  besideReference("10 events", series(100_000, 10, 100), true);
  besideReference("10 events", series(10_000, 10, 10), true);
  besideReference("1 event", series(100_000, 1, 100));
  besideReference("30 events, skewed scores", skewed(series(100_000, 30, 40)));
  if (!process.env.PODIUM_DATA) return console.log("the real series need PODIUM_DATA");
  besideReference("a NAB series", await realSeries("NAB"), true);
  besideReference("a UCR series", await realSeries("UCR"));
  besideReference("a Stock series", await realSeries("Stock"));
}
