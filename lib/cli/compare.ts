import { compareRuns } from "../api/compare.ts";
import { MARKS } from "../evolve/text/chart.ts";
import { comparisonText, writeSearchReport } from "../evolve/text/search.ts";
import { InputError } from "../system/errors.ts";
import { command, jobs, json, reportFile, sandbox, words } from "./options.ts";
import { optionsOf, show, tell } from "./terminal.ts";

export default command({
  positionals: { runs: { ...words("Their folders"), demandOption: true } },
  options: {
    report: reportFile("Write curves, lineages and programs to an HTML file [default: comparison.html]"),
    jobs,
    sandbox,
    json,
  },
  examples: { "compare runs/loop runs/population": "Which strategy did better, and at what cost" },
  async handler(args) {
    if (args.runs.length > MARKS.length) throw new InputError(`compare takes at most ${MARKS.length} runs`);
    const runs = await compareRuns(args.runs, optionsOf(args));
    show(args, { runs }, () => comparisonText(runs));
    if (args.report !== undefined) tell(await writeSearchReport(runs, args.report || "comparison.html"));
  },
});
