import { workingText } from "../audit/text/working.ts";
import { detailsJson, detailsText } from "./details.ts";
import { command, jsonOption, listOption, numberOption, pairsOf, textsOption } from "./options.ts";
import { figure, print, printable, printJson, textTable } from "./terminal.ts";

export const score = command({
  command: "score <file>",
  describe: "Compute the metrics of a file of predictions and truth",
  builder: (yargs) =>
    yargs
      .positional("file", { type: "string", demandOption: true, describe: "A CSV, Parquet or Arrow file" })
      .options({
        kind: { type: "string", default: "anomaly", describe: "The kind of problem" },
        convention: { type: "string", describe: "Whose metric code to reproduce: tsb-ad, time-rcd or tab" },
        window: { type: "string", describe: 'The widest VUS buffer, or "auto" to take it from a column of values' },
        threshold: numberOption("Score the one prediction score > threshold"),
        marks: numberOption("For events: how many marks there are"),
        metric: listOption("Only these metrics"),
        column: textsOption("A column's name, as role=NAME"),
        explain: { type: "boolean", describe: "Show the working: window, thresholds, each event's or mark's share" },
        json: jsonOption,
      })
      .example(
        "$0 score out.csv --convention tsb-ad --window 100",
        "TSB-AD's nine metrics of the columns label and score",
      )
      .example(
        "$0 score out.csv --kind events --marks 10",
        "OTD and the errors of counts and gaps, from a row an event",
      )
      .example("$0 score out.csv --convention tab --explain", "The same under TAB, with the working")
      .example("$0 score rates.csv --kind jump", "Rate errors, and what follows from the estimated rates"),
  async handler({ file, kind, convention, window, threshold, marks, metric, column, explain, json }) {
    const { resolve } = await import("node:path");
    const { fileAt } = await import("../data/find/files.ts");
    const { kindNamed } = await import("../kinds/registry.ts");
    const columns = Object.fromEntries(pairsOf("column", column));
    const [source, options] = [
      fileAt(resolve(file)),
      { convention, window, threshold, marks, metrics: metric, columns },
    ];
    const { metrics, details, settings } = await kindNamed(kind).scoreFile(source, options);
    const working = explain ? await (await kindNamed(kind).auditor?.())?.explain(source, options) : undefined;
    if (json) return printJson({ kind, ...settings, metrics, details: details && detailsJson(details), working });
    const rows = Object.entries(metrics).map(([id, value]) => [id, value === null ? "undefined" : figure(value, 6)]);
    print(
      Object.entries(settings)
        .map((pair) => printable(pair.join(" ")))
        .join(", "),
      ...(rows.length > 0 ? ["", ...textTable([["metric", "value"], ...rows], "l")] : []),
      ...(details ? ["", ...detailsText(details)] : []),
      ...(working ?? []).flatMap(workingText),
    );
  },
});
