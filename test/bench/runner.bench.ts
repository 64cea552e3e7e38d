import { execFileSync } from "node:child_process";
import { median } from "simple-statistics";
import { seeded } from "../../lib/system/random.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand, timeOf } from "./measure.ts";

const PROGRAMS = {
  "trivial.py": "def detect(train, test):\n    return abs(test[:, 0] - train[0, 0])\n",
  "trivial.ts": "export const detect = (train, test) => test.map((row) => Math.abs(row[0] - train[0][0]));\n",
};

/** A workspace whose task `t.yaml` has `count` different series. */
function workspace(count, steps, channels = 1) {
  const random = seeded(count, steps);
  const names = Array.from({ length: channels }, (_, channel) => `x${channel}`);
  const row = (_, step) => `${names.map(() => Math.floor(1e4 * random()))},${step % 5000 === 40 ? 1 : 0}\n`;
  const files = Array.from({ length: count }, (_, at) => [
    `series/${at}.csv`,
    `${names},label\n${Array.from({ length: steps }, row).join("")}`,
  ]);
  const dataset = { format: "table", path: "series", label: "label", values: names, train: 0.3 };
  const task = {
    title: "T",
    kind: "anomaly",
    protocol: { convention: "tsb-ad" },
    datasets: [dataset],
    metrics: ["auc-pr"],
  };
  const cwd = folderWith({ ...PROGRAMS, ...Object.fromEntries(files), "t.yaml": JSON.stringify(task) });
  timeCommand(["data", "t.yaml", "--check"], { cwd });
  return cwd;
}

const timeRun = (cwd, ...args) => timeCommand(["run", ...args], { cwd }).ms;

export default function () {
  const node = { name: "bare node", ms: timeOf(() => execFileSync(process.execPath, ["-e", ""]), 11) };
  report("--help", median(Array.from({ length: 11 }, () => timeCommand(["--help"]).ms)), node);

  const [few, many] = [workspace(1000, 50), workspace(10_000, 50)];
  for (const program of Object.keys(PROGRAMS)) {
    const [short, long] = [few, many].map((cwd) => timeRun(cwd, "t.yaml", program, "--no-cache"));
    report(`1,000 tiny cases, ${program}`, short);
    report(`10,000 tiny cases, ${program}`, long);
    report(`  each of them on one worker`, timeRun(few, "t.yaml", program, "--no-cache", "--jobs", "1") / 1000);
  }
  report("10,000 tiny cases, all cached", timeRun(many, "t.yaml", "trivial.ts"));

  for (const [steps, channels] of [
    [1e6, 1],
    [1e7, 1],
    [40_000, 250],
  ]) {
    const cwd = workspace(1, steps, channels);
    for (const program of Object.keys(PROGRAMS))
      report(`one case of ${steps} × ${channels}, ${program}`, timeRun(cwd, "t.yaml", program));
  }

  if (!process.env.PODIUM_DATA) return console.log("time-rcd-u needs PODIUM_DATA");
  report("time-rcd-u, trivial.py, from the zip", timeRun(few, "time-rcd-u", "trivial.py"));
  for (const program of Object.keys(PROGRAMS))
    report(`time-rcd-u, ${program}, data cached`, timeRun(few, "time-rcd-u", program, "--no-cache"));
  report("time-rcd-u, trivial.py, all cached", timeRun(few, "time-rcd-u", "trivial.py"));
}
