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
} from "./options.ts";
import { caseProgress } from "./progress.ts";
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
        ...programOptions,
        ...runnerOptions,
        prints: { type: "boolean", describe: "Show what the programs printed" },
        estimates: { type: "boolean", describe: "Show the model estimated for each case, and what follows from it" },
        report: reportOption,
        json: jsonOption,
      })
      .example("$0 run anomaly-demo", "The baselines on generated series")
      .example("$0 run tsb-ad-u detector.py --param width=64", "Your program among the published methods")
      .example("$0 run anomaly-demo z-score --report", "With pictures of the best and worst cases"),
  async handler(args) {
    const { openTask } = await import("./open-task.ts");
    const { runJson, runNotices, runText } = await import("./run-report.ts");
    const { readPublished } = await import("../board/published.ts");
    const { standingOn } = await import("../board/standing.ts");
    const { coverageOf } = await import("../run/coverage.ts");
    const { withPool } = await import("../run/pool.ts");
    const { choosePrograms } = await import("../run/programs.ts");
    const { runTask } = await import("../run/run-task.ts");
    const { presentCases } = await import("../task/cases.ts");
    const { task, finder, all, chosen } = await openTask(args);
    if (args.estimates) needEstimates(task.kind);
    const programs = choosePrograms(task, args.programs ?? [], programSettings(args));
    const cases = presentCases(chosen, finder);
    const published = await readPublished(task, finder);
    tell(...finder.missing.values());
    const runs = await withPool(args.jobs, (pool) =>
      runTask(pool, task, programs, cases, {
        ...runSettings(args),
        keepPredictions: args.estimates,
        progressOf: ({ name }) => caseProgress(name),
      }),
    );
    const report = {
      task,
      cases,
      coverage: coverageOf(all, cases),
      runs,
      standing: standingOn(task, cases, runs, published),
    };
    const estimates = args.estimates ? estimatesOf(task.kind, runs) : undefined;
    if (args.json) printJson({ ...runJson(report), estimates: estimates && detailsJson(estimates) });
    else print(...runText(report), ...estimatesText(estimates ?? {}));
    tell(...runNotices(runs, args.prints === true));
    if (args.report !== undefined) await writeReport(report, args);
    if (runs.some((each) => [...each.cases.values()].some(({ status }) => status !== "ok"))) process.exitCode = 1;
  },
});
