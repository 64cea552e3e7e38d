import { scoreFile } from "../api/score.ts";
import { workingText } from "../audit/text/working.ts";
import { figure } from "../system/figures.ts";
import { detailsText } from "../views/details-text.ts";
import { paragraphs, printable, textTable } from "../views/text.ts";
import { command, flag, json, list, number, pairs, readingOptions, text, word } from "./options.ts";
import { show } from "./terminal.ts";

export default command({
  positionals: { file: word("A CSV, Parquet, Arrow, .xlsx, JSON Lines, .npy or .npz file") },
  options: {
    kind: { ...text("The kind of problem"), default: "anomaly" },
    convention: text("Whose metric code to reproduce: tsb-ad, time-rcd or tab; or exact"),
    window: text('The widest VUS buffer, or "auto" to take it from a column of values'),
    threshold: number("Score the one prediction score > threshold"),
    marks: number("For events: how many marks there are"),
    metric: list("Only these metrics"),
    column: pairs("column", "A column's name, as role=NAME"),
    truth: text("For anomalies: a second file with the labels, row for row"),
    anomalous: list("The labels that mean anomalous, unless that is 1"),
    explain: flag("Show the working: window, thresholds, each event's or mark's share"),
    json,
    ...readingOptions,
  },
  examples: {
    "score out.csv --convention tsb-ad --window 100": "TSB-AD's nine metrics of the columns label and score",
    "score out.csv --kind events --marks 10": "OTD and the errors of counts and gaps, from a row an event",
    "score out.csv --convention tab --explain": "The same under TAB, with the working",
    "score rates.csv --kind jump": "Rate errors, and what follows from the estimated rates",
  },
  async handler(args) {
    const { kind, settings, metrics, details, working } = await scoreFile(args.file, {
      ...args,
      metrics: args.metric,
      columns: args.column ?? {},
    });
    const rows = Object.entries(metrics).map(([id, value]) => [id, value === null ? "undefined" : figure(value, 6)]);
    const sections = [
      [
        printable(
          Object.entries(settings)
            .map((pair) => pair.join(" "))
            .join(", "),
        ),
      ],
      rows.length > 0 ? textTable([["metric", "value"], ...rows], "l") : [],
      details ? detailsText(details) : [],
    ];
    show(args, { kind, ...settings, metrics, details, working }, () => [
      ...paragraphs(sections),
      ...(working ?? []).flatMap(workingText),
    ]);
  },
});
