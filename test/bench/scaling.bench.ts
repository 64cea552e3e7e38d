// How the anomaly metrics' time grows with the series, and what hard inputs cost.
import { scoreAnomalies } from "../../dist/index.js";
import { series, skewed } from "./anomaly-series.ts";
import { report, runPeer, timeOf } from "./measure.ts";

const CONVENTIONS = ["tsb-ad", "time-rcd", "tab"];
const SIZES = [
  [1e4, 51],
  [1e5, 31],
  [1e6, 7],
  [1e7, 3],
];

/** A time for each size, and how many times the one before it that is. */
function reportGrowth(what, times) {
  const grown = times.map(
    (ms, at) => `${ms.toPrecision(3)} ms${at > 0 ? ` (${(ms / times[at - 1]).toFixed(1)}x)` : ""}`,
  );
  console.log(`${what.padEnd(32)} ${grown.join(", ")}`);
}

export default function () {
  const client = runPeer(process.env.PODIUM_PYTHON, "anomaly_client.py", {});
  report("the first call from Python, 100,000 points", client.firstMs);
  console.log("10,000 to 10 million points, an event of 100 in each 10,000");
  const even = SIZES.map(([steps]) => series(steps, steps / 1e4, 100));
  for (const convention of CONVENTIONS) {
    const timesOn = (inputs) =>
      inputs.map((input, at) => timeOf(() => scoreAnomalies({ ...input, convention }), SIZES[at][1]));
    reportGrowth(convention, timesOn(even));
    reportGrowth(`${convention}, skewed scores`, timesOn(even.map(skewed)));
    reportGrowth(`${convention} from Python`, client[convention]);
  }
  const exactly = even.slice(0, 3).map((input) => timeOf(() => scoreAnomalies({ ...input, convention: "exact" }), 5));
  reportGrowth("exact, up to 1 million", exactly);
  const [, , plain] = even;
  const inputs = {
    "5 distinct scores": { ...plain, scores: plain.scores.map((score) => Math.round(2 * score)) },
    "scores near 1e9": { ...plain, scores: plain.scores.map((score) => score + 1e9) },
    "100,000 events": series(1e6, 1e5, 2),
    "5 events of 20,000": series(1e6, 5, 20_000),
  };
  for (const [what, input] of Object.entries(inputs))
    for (const convention of CONVENTIONS)
      report(
        `${convention}, 1 million points, ${what}`,
        timeOf(() => scoreAnomalies({ ...input, convention }), 3),
      );
}
