// What a task's own metric adds to a run, as the difference between two tasks that differ only in having it.
import { median } from "simple-statistics";
import { seeded } from "../../lib/system/random.ts";
import { folderWith } from "../support.ts";
import { report, timeCommand } from "./measure.ts";

const FILES = {
  "p.ts": "export const detect = (_, test) => test.map(([value]) => value);",
  "m.py": "def mean_score(truth, output):\n    return output[truth == 1].mean()\n",
  "m.ts": "export const meanScore = (truth, output) => output.reduce((sum, x, at) => sum + x * truth[at], 0);",
};

export default function () {
  for (const [count, steps] of [
    [2000, 1000],
    [300, 50_000],
  ]) {
    const random = seeded(steps);
    const rows = Array.from(
      { length: steps },
      (_, at) => `${Math.floor(1e4 * random())},${+(at % 500 === 400)}\n`,
    ).join("");
    const series = Array.from({ length: count }, (_, at) => [`set/${at}.csv`, `x,label\n${at},0\n${rows}`]);
    const task = (more) =>
      `title: T\nkind: anomaly\nprotocol: { convention: tsb-ad }\ndatasets: [{ format: table, path: set, label: label, train: 0.3 }]\nmetrics: [auc-pr${more}]`;
    const own = (file) => task(`, { id: mean-score, file: ${file}, better: higher }`);
    const tasks = { "plain.yaml": task(""), "py.yaml": own("m.py"), "ts.yaml": own("m.ts") };
    const cwd = folderWith({ ...FILES, ...tasks, ...Object.fromEntries(series) });
    const time = (name) => timeCommand(["run", name, "p.ts", "--no-cache", "--jobs", "1"], { cwd }).ms;
    time("plain.yaml");
    const plain = median([0, 1, 2].map(() => time("plain.yaml")));
    for (const language of ["py", "ts"]) {
      const [first, ...later] = [0, 1, 2, 3].map(() => (time(`${language}.yaml`) - plain) / count);
      report(`a case of ${steps} steps, .${language} metric, first run`, first);
      report(`a case of ${steps} steps, .${language} metric, later runs`, median(later));
    }
  }
}
