import { casesOfShard, clusterOptions, execute } from "./cluster.ts";
import { detailsJson, estimatesOf, estimatesText, needEstimates } from "./details.ts";
import {
  caseOptions,
  command,
  jsonOption,
  programOptions,
  programSettings,
  runnerOptions,
  runSettings,
  taskPositional,
  textsOption,
} from "./options.ts";
import { caseProgress, downloadProgress } from "./progress.ts";
import { reportOption, writeReport } from "./report.ts";
import { print, printJson, tell } from "./terminal.ts";

export const run = command({
  command: "run <task> [programs..]",
  describe: "Score programs on a task's test cases",
  builder: (yargs) =>
    yargs
      .positional("task", taskPositional)
      .positional("programs", {
        type: "string",
        array: true,
        describe: "Files, or names of packaged programs [default: the task's baselines]",
      })
      .options({
        ...caseOptions,
        entry: textsOption("Run a stored entry's frozen program"),
        ...programOptions,
        ...runnerOptions,
        prints: { type: "boolean", describe: "Show what the programs printed" },
        estimates: { type: "boolean", describe: "Show the model estimated for each case, and what follows from it" },
        report: reportOption,
        json: jsonOption,
        ...clusterOptions,
      })
      .example("$0 run anomaly-demo", "The baselines on generated series")
      .example("$0 run tsb-ad-u detector.py --param width=64", "Your program among the published methods")
      .example("$0 run anomaly-demo --entry z-score", "The program of an entry on the leaderboard")
      .example("$0 run anomaly-demo z-score --report", "With pictures of the best and worst cases")
      .example("$0 run tsb-ad-m detector.py --executor slurm --sbatch=--mem=10G", "On a cluster"),
  async handler(args) {
    const { openTask } = await import("./open-task.ts");
    const { runNotices } = await import("./run-notices.ts");
    const { runJson, runText } = await import("./run-report.ts");
    const { readRivals, standingOn, storedPrograms } = await import("../ranking/run-standing.ts");
    const { coverageOf } = await import("../run/coverage.ts");
    const { withPool } = await import("../run/pool.ts");
    const { choosePrograms } = await import("../run/programs.ts");
    const { runTask } = await import("../run/run-task.ts");
    const { presentCases } = await import("../task/cases.ts");
    const { task, finder, all, chosen } = await openTask(args);
    if (args.estimates) needEstimates(task.kind);
    const stored = storedPrograms(task, args.entry ?? [], programSettings(args).params);
    const given =
      args.programs?.length || !args.entry ? choosePrograms(task, args.programs ?? [], programSettings(args)) : [];
    const programs = [...given, ...stored.programs];
    presentCases(chosen, finder);
    const cases = casesOfShard(args, chosen);
    const { rivals, notices } = await readRivals(task, all, { download: true, onDownload: downloadProgress() });
    tell(...finder.missing.values(), ...notices);
    const options = await execute(
      args,
      { task, programs, cases },
      {
        ...runSettings(args),
        ...(args.seeds === undefined && stored.seeds && { seeds: stored.seeds }),
        keepPredictions: args.estimates,
      },
    );
    if (!options) return;
    const runs = await withPool(args.jobs, (pool) =>
      runTask(pool, task, programs, cases, { ...options, progressOf: ({ name }) => caseProgress(name) }),
    );
    const report = {
      task,
      cases,
      coverage: coverageOf(all, cases),
      runs,
      standing: standingOn(task, all, cases, runs, rivals),
    };
    const estimates = args.estimates ? estimatesOf(task.kind, runs) : undefined;
    if (args.json) printJson({ ...runJson(report), estimates: estimates && detailsJson(estimates) });
    else print(...runText(report), ...estimatesText(estimates ?? {}));
    tell(...runNotices(runs, args.prints === true));
    if (args.report !== undefined) await writeReport(report, args);
    if (runs.some((each) => [...each.cases.values()].some(({ status }) => status !== "ok"))) process.exitCode = 1;
  },
});
