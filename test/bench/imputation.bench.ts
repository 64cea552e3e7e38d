import { scoreImputation } from "../../dist/index.js";
import { replay } from "../../lib/kinds/imputation/tsi-replay.ts";
import { seeded } from "../../lib/system/random.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand, timeOf } from "./measure.ts";

const CALLS = 10_000;
const ZEROS = {
  "zero.ts": "export const impute = (values) => values.map((row) => row.map(() => 0));",
  "zero.py": "import numpy as np\ndef impute(values, times, mask):\n    return np.zeros_like(values)",
};

/** Three cases of this many windows of 24 steps. */
const taskOf = (windows) => `title: Calls
kind: imputation
protocol: { masks: [{ pattern: point, rate: 0.5 }] }
datasets: [{ format: generated, windows: ${windows}, steps: 24, columns: 1 }]
metrics: [mae]
`;

export default function () {
  for (const cells of [1e3, 1e6, 1e7]) {
    const random = seeded(cells);
    const [truth, prediction] = [0, 1].map(() => new Float64Array(cells).map(random));
    const mask = new Uint8Array(cells).map(() => +(random() < 0.5));
    report(
      `four metrics, ${cells.toLocaleString("en")} cells`,
      timeOf(() => scoreImputation({ truth, prediction, mask }), cells > 1e6 ? 1 : 11),
    );
  }
  report(
    "replay of TSI-Bench's stream up to its last dataset",
    timeOf(() => replay("Pedestrian", { pattern: "point", rate: 0.5 }), 1),
  );

  const cwd = folderWith({ ...ZEROS, "one.yaml": taskOf(1), "many.yaml": taskOf(CALLS + 1) });
  const run = (...args) => timeCommand(["run", ...args, "--no-cache"], { cwd }).ms;
  for (const program of Object.keys(ZEROS)) {
    const [one, many] = ["one.yaml", "many.yaml"].map((task) => run(task, program, "--case", "drifting"));
    report(`one more call, with its window made and scored, ${program}`, (many - one) / CALLS);
  }

  if (!process.env.PODIUM_DATA) return console.log("tsi-point50 needs PODIUM_DATA");
  report("tsi-point50, linear, from the raw files", run("tsi-point50", "linear"));
  for (const program of Object.keys(ZEROS)) report(`tsi-point50, data cached, ${program}`, run("tsi-point50", program));
}
