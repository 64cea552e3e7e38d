import { CHARTS, plot } from "../api/plot.ts";
import { taskIdOf } from "../task/find.ts";
import { printable } from "../views/text.ts";
import { choiceOptions, command, number, only, task, text } from "./options.ts";
import { optionsOf, print, tell } from "./terminal.ts";

export default command({
  positionals: { task },
  options: {
    chart: {
      choices: CHARTS,
      default: "cd" as const,
      describe: "Critical difference, accuracy against time, methods by family, two methods, or estimates and truth",
    },
    out: text("A file that ends in .svg or .pdf [default: <task>-<chart>.pdf]"),
    only,
    metric: text("The metric to draw [default: the task's first]"),
    width: number("In points [default: 240, one column of two]"),
    ...choiceOptions,
  },
  examples: {
    "plot anomaly-demo --chart cd --out ranks.pdf": "The critical-difference diagram",
    "plot tsb-ad-u --chart versus --only mine.py --only Sub-PCA": "A dot for each series",
  },
  async handler(args) {
    const out = args.out ?? `${taskIdOf(args.task)}-${args.chart}.pdf`;
    const { caption } = await plot(args.task, { ...optionsOf(args), out });
    tell(`Wrote ${out}. A caption for it:`);
    print(printable(caption));
  },
});
