import { type RunResult, run } from "../api/run.ts";
import { estimatesText } from "../views/details-text.ts";
import { runNotices, runText } from "../views/run-text.ts";
import {
  command,
  flag,
  json,
  number,
  reportFile,
  runOptions,
  sweepOptions,
  task,
  text,
  texts,
  under,
  words,
} from "./options.ts";
import { settingsOf, sweepText } from "./sweep.ts";
import { optionsOf, show, tell } from "./terminal.ts";

/** Ctrl-C cancels Slurm's jobs. A hang-up is left alone, so that they outlive a dropped connection. */
async function untilInterrupted(work: (signal: AbortSignal) => Promise<RunResult>): Promise<RunResult | undefined> {
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stop.abort(name));
  return work(stop.signal).catch((error) => {
    if (error !== stop.signal.reason) throw error;
    tell("Cancelled the Slurm jobs. The finished cases are kept.");
    process.exitCode = error === "SIGINT" ? 130 : 143;
    return undefined;
  });
}

export default command({
  positionals: { task, programs: words("Files, or names of packaged programs [default: the task's baselines]") },
  options: {
    ...runOptions,
    ...sweepOptions,
    entry: texts("Run a stored entry's frozen program"),
    prints: flag("Show what the programs printed"),
    estimates: flag("Show the model estimated for each case, and what follows from it"),
    report: reportFile("Write pictures of the best and worst cases to an HTML file [default: <task>-report.html]"),
    json,
    ...under("Several machines:", {
      shard: text("Only part i of n of the cases, as i/n"),
      executor: { choices: ["local", "slurm"], describe: "Where the cases run [default: local]" },
      sbatch: texts("An option for sbatch, as --sbatch=--time=2:00:00"),
      "array-size": number("The most tasks in a job array [default: 100]"),
      detach: flag("Submit and return; the same command collects the results later"),
    }),
  },
  examples: {
    "run anomaly-demo": "The baselines on generated series",
    "run tsb-ad-u detector.py --param width=64": "Your program among the published methods",
    "run anomaly-demo a.py b.py": "Two programs, and a paired test between them",
    "run anomaly-demo a.py --param width=32 --param width=64": "A sweep, as one ablation table",
    "run anomaly-demo --entry z-score": "The program of an entry on the leaderboard",
    "run anomaly-demo z-score --report": "With pictures of the best and worst cases",
    "run tsb-ad-m detector.py --executor slurm --sbatch=--mem=10G": "On a cluster",
  },
  async handler(args) {
    const start = (signal?: AbortSignal) =>
      run(args.task, args.programs, { ...optionsOf(args), ...settingsOf(args), signal });
    const result = await (args.executor === "slurm" ? untilInterrupted(start) : start());
    if (!result) return;
    if ("pending" in result) {
      const lines = result.pending.map(
        ({ program, name, done, of }) => `${program}: ${done} of ${of} done; "scancel --name=${name}" stops it`,
      );
      show(args, result, () => (lines.length > 0 ? lines : [`Shard ${args.shard} of ${result.task} has no case.`]));
      if (lines.length > 0 && !args.json)
        tell("Run this command again to look, or without --detach to wait for the results.");
      return;
    }
    const { standings: _, report, ...printed } = result;
    const passed = result.results.every(({ cases }) => Object.values(cases).every(({ status }) => status === "ok"));
    const { comparison, sweep } = result;
    const tables = () => (comparison && sweep ? sweepText(comparison, sweep, args) : runText(result));
    show(args, printed, () => [...tables(), ...estimatesText(result.estimates)], passed);
    tell(
      ...runNotices(result.results, args.prints),
      ...(report ? [`Pictures of the best and worst cases: ${report}`] : []),
    );
  },
});
