import { versus } from "../api/versus.ts";
import { formatVersus } from "../views/formats.ts";
import { choiceOptions, command, json, printOptions, task, text, word } from "./options.ts";
import { optionsOf, show } from "./terminal.ts";

const method = word("An entry, a published method, or a program");

export default command({
  positionals: { task, a: method, b: method },
  options: {
    metric: text("The metric to compare by [default: the task's first]"),
    ...printOptions,
    format: { ...printOptions.format, describe: "csv has a line for each case [default: text]" },
    json: { ...json, conflicts: "format" },
    ...choiceOptions,
  },
  examples: {
    "versus anomaly-demo z-score spectral-residual": "Two entries",
    "versus tsb-ad-u mine.py Sub-PCA --format csv": "Your program and a published method, case by case",
  },
  async handler(args) {
    const result = await versus(args.task, args.a, args.b, optionsOf(args));
    const { standings: _, ...printed } = result;
    show(args, printed, () => [formatVersus(result, args).trimEnd()]);
  },
});
