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
import { print, printJson, tell } from "./terminal.ts";

export const tryProgram = command({
  command: "try <task> <program>",
  describe: "Score a program on a task's validation cases, which hold nothing of the test",
  builder: (yargs) =>
    yargs
      .positional("task", taskPositional)
      .positional("program", { type: "string", demandOption: true, describe: "A file, or a packaged program's name" })
      .options({
        holdout: { type: "boolean", describe: "Use the second part of the objective, which a search never sees" },
        ...caseOptions,
        ...programOptions,
        ...runnerOptions,
        prints: { type: "boolean", describe: "Show what the program printed" },
        json: jsonOption,
        blind: { type: "boolean", describe: "Print JSON for a search's prompts, with no name of a case or a family" },
      })
      .example("$0 try anomaly-demo detector.py", "The score to tune on")
      .example("$0 try anomaly-demo detector.py --holdout", "Whether the gain holds on other cases"),
  async handler(args) {
    const { openTask } = await import("./open-task.ts");
    const { runNotices } = await import("./run-notices.ts");
    const { tryJson, tryText } = await import("../evolve/text/try.ts");
    const { validate, validationCases } = await import("../evolve/objective.ts");
    const { withPool } = await import("../run/pool.ts");
    const { findProgram } = await import("../run/programs.ts");
    const { filterCases } = await import("../task/cases.ts");
    const { task, finder, all } = await openTask({ task: args.task });
    const program = findProgram(task, args.program, programSettings(args));
    const part = args.holdout ? "holdout" : "search";
    const cases = filterCases(validationCases(task, all, finder, part), { families: args.family, cases: args.case });
    tell(...finder.missing.values());
    if (args.blind) {
      const { blindResult } = await import("../evolve/evaluator.ts");
      const result = await withPool(args.jobs, (pool) => blindResult(pool, task, program, cases, runSettings(args)));
      printJson(result);
      if (!result.correct) process.exitCode = 1;
      return;
    }
    const run = await withPool(args.jobs, (pool) =>
      validate(pool, task, program, cases, { ...runSettings(args), progressOf: ({ name }) => caseProgress(name) }),
    );
    if (args.json) printJson(tryJson({ task, part, cases, run }));
    else print(...tryText({ task, part, cases, run }));
    tell(...runNotices([run], args.prints === true));
    if ([...run.cases.values()].some(({ status }) => status !== "ok")) process.exitCode = 1;
  },
});
