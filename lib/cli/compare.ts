import { InputError } from "../system/errors.ts";
import { command, jsonOption } from "./options.ts";
import { reportOption } from "./report.ts";
import { print, printJson } from "./terminal.ts";

export const compare = command({
  command: "compare <runs..>",
  describe: "Set finished runs of evolve side by side",
  builder: (yargs) =>
    yargs
      .positional("runs", { type: "string", array: true, demandOption: true, describe: "Their folders" })
      .options({
        report: {
          ...reportOption,
          describe: "Write curves, lineages and programs to an HTML file [default: comparison.html]",
        },
        json: jsonOption,
      })
      .example("$0 compare runs/loop runs/population", "Which strategy did better, and at what cost"),
  async handler(args) {
    const { MARKS } = await import("../evolve/text/chart.ts");
    const { comparisonText, writeSearchReport } = await import("../evolve/text/search.ts");
    const { compareRuns } = await import("../evolve/compare.ts");
    if (args.runs.length > MARKS.length) throw new InputError(`compare takes at most ${MARKS.length} runs`);
    const runs = compareRuns(args.runs);
    if (args.json) printJson({ runs });
    else print(...comparisonText(runs));
    if (args.report !== undefined) await writeSearchReport(runs, args.report || "comparison.html");
  },
});
