import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { scoreAnomalies } from "../../dist/index.js";
import { createFinder } from "../../lib/data/find/finder.ts";
import { packageRoot } from "../../lib/system/paths.ts";
import { listCases } from "../../lib/task/cases.ts";
import { loadTask } from "../../lib/task/task.ts";
import { near } from "../support.ts";
import { report, timeCommand } from "./measure.ts";
import { flagsOf, MODELS, workspaceFor } from "./models/programs.ts";

/** Each model on one worker, against a plain loop with the same packages and one thread. A further argument picks one. */
export default async function () {
  if (!process.env.PODIUM_DATA) return console.log("needs PODIUM_DATA");
  const all = (await listCases(loadTask("tsb-ad-u"), createFinder("."))).filter(({ absent }) => !absent);
  const picked = Object.keys(MODELS).filter((name) => process.argv.includes(name));
  for (const name of picked.length > 0 ? picked : Object.keys(MODELS)) {
    // The matrix profile is quadratic, and the others would take minutes on everything.
    const some =
      { stumpy: all.filter(({ family }) => family === "NAB"), torch: all }[name] ??
      all.filter((_, at) => at % 16 === 0);
    const cases = some.map(({ id }) => id);
    const { cwd, env, python } = await workspaceFor(name);
    timeCommand(["data", "tsb-ad-u", "--check", `--case=${cases}`], { cwd });
    const { ms, stdout } = timeCommand(["run", "tsb-ad-u", ...flagsOf(name), `--case=${cases}`, "--jobs=1", "--json"], {
      cwd,
    });
    const [ours] = JSON.parse(stdout).results;
    const { file: program, params = {} } = MODELS[name];
    const input = JSON.stringify({ program, params, cases, zip: some[0].files[0].path });
    const script = join(packageRoot, "test/bench/models/plain_loop.py");
    const plain = JSON.parse(execFileSync(python, [script], { cwd, env, input, encoding: "utf8", maxBuffer: 2 ** 29 }));
    for (const [id, [scores, labels]] of Object.entries(plain.series)) {
      const figures = scoreAnomalies({ labels, scores, convention: "tsb-ad", window: 1, metrics: ["auc-roc"] });
      near(ours.cases[id].metrics["auc-roc"], figures["auc-roc"], 1e-4, id);
    }
    const against = (seconds) => ({ name: "plain loop", ms: 1000 * seconds });
    report(`${name}, ${cases.length} series: in detect()`, 1000 * ours.seconds, against(plain.seconds));
    report("  the whole command, with scoring", ms, against(plain.whole));
  }
}
