import { exportEvaluator } from "../api/evolve.ts";
import { shownPath } from "../system/paths.ts";
import { command, jobs, startOptions, task, text, timeout } from "./options.ts";
import { optionsOf, print } from "./terminal.ts";

export default command({
  positionals: { task },
  options: {
    out: { ...text("The folder to write"), demandOption: true },
    ...startOptions,
    jobs,
    timeout: { ...timeout, default: 60 },
  },
  examples: { "evaluator anomaly-demo --out search": "evaluate.py, initial.py and a configuration for each" },
  handler: async (args) => print(...(await exportEvaluator(args.task, args.out, optionsOf(args))).map(shownPath)),
});
