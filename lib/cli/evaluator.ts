import { shownPath } from "../system/paths.ts";
import { startOptions } from "./evolve.ts";
import { command, runnerOptions, taskPositional } from "./options.ts";
import { print, tell } from "./terminal.ts";

export const evaluator = command({
  command: "evaluator <task>",
  describe: "Export a task's validation objective for OpenEvolve and ShinkaEvolve",
  builder: (yargs) =>
    yargs
      .positional("task", taskPositional)
      .options({
        out: { type: "string", requiresArg: true, demandOption: true, describe: "The folder to write" },
        ...startOptions,
        jobs: runnerOptions.jobs,
        timeout: { ...runnerOptions.timeout, default: 60 },
      })
      .example("$0 evaluator anomaly-demo --out search", "evaluate.py, initial.py and a configuration for each"),
  async handler(args) {
    const { openTask } = await import("./open-task.ts");
    const { writeEvaluator } = await import("../evolve/evaluator.ts");
    const { validationCases } = await import("../evolve/objective.ts");
    const { startingProgram } = await import("../evolve/start.ts");
    const { task, finder, all } = await openTask(args);
    validationCases(task, all, finder, "search"); // missing data is best reported now
    tell(...finder.missing.values());
    const start = startingProgram(task, { from: args.from, language: args.language });
    const flags = [`--timeout=${args.timeout}`, ...(args.jobs ? [`--jobs=${args.jobs}`] : [])];
    print(...writeEvaluator(task, start, args.out, flags).map(shownPath));
  },
});
