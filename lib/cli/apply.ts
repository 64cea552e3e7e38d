import { apply } from "../api/apply.ts";
import { FORMATS } from "../api/apply-files.ts";
import { counted } from "../system/figures.ts";
import { recordOf } from "../system/group.ts";
import { applyText } from "../views/apply-text.ts";
import {
  command,
  flag,
  jobs,
  json,
  list,
  number,
  pairs,
  programOptions,
  readingOptions,
  reportFile,
  resourceOptions,
  sandbox,
  text,
  texts,
  under,
  word,
} from "./options.ts";
import { optionsOf, show, tell } from "./terminal.ts";

/** A number, or else text such as a date or a path. */
const numberOr = (value: string) => (/^[\d.]+$/.test(value) && !Number.isNaN(+value) ? +value : value);
/** How many there are, or their names. */
const countOrNames = (describe: string) =>
  ({ ...text(describe), coerce: (value: string) => (/^\d+$/.test(value) ? +value : value.split(",")) }) as const;

/** These go to the library under their own names. */
const passed = {
  kind: text("anomaly, imputation, events or jump [default: the one whose function the program has]"),
  task: text("Read the data as this task's first dataset is read"),
  out: text("The .csv, .tsv, .parquet or .arrow file to write, or a folder for a folder's results"),
  format: { choices: FORMATS, describe: "Of a folder's results [default: that of each file]" },
  report: reportFile("Draw the result in an HTML file [default: apply-report.html]"),
  seed: number("Of the program's random numbers [default: 0]"),
  timeout: number("Seconds for one table [default: 1800]"),
  jobs,
  ...resourceOptions,
  sandbox,
  ...readingOptions,
  ...under("Reading a table:", {
    time: {
      ...texts("The column of times; twice for a date and a clock time"),
      coerce: (names: string[]) => (names.length === 1 ? names[0] : names),
    },
    dates: text("day-first, month-first, or a format such as %y-%m-%d"),
    order: { choices: ["sort", "rows"], describe: "Sort the rows by time, or for anomalies take them as they stand" },
    skip: texts("A file of the folder that is not data, or an ending such as .txt"),
  }),
  ...under("Anomalies and imputation:", {
    values: list("The columns that the program gets [default: all that hold measurements]"),
    ignore: list("For anomalies: the columns that it does not get"),
    train: {
      ...text("For anomalies: the normal part, as rows, a share, the date after it, or a file [default: none]"),
      coerce: numberOr,
    },
    missing: { choices: ["refuse", "fill", "keep", "drop"], describe: "For anomalies: what to do with a gap" },
    top: number("For anomalies: how many stretches to list [default: 10]"),
    window: number("For imputation: rows in one call. For jump processes: cut recordings into paths this long"),
    standardise: flag("For imputation: --no-standardise shows the program raw units"),
  }),
  ...under("Events and jump processes:", {
    horizon: number("For events: how many to forecast for each sequence [default: 10]"),
    marks: countOrNames("For events: the number of marks, or their names [default: those in the file]"),
    unit: {
      choices: ["seconds", "minutes", "hours", "days"],
      describe: "For events: what the program counts dates in",
    },
    limit: number("For events: show the program only so many last events of each sequence"),
    context: number("For events: how many sequences make the context pool [default: 2000]"),
    states: countOrNames("For jump processes: the number of states, or their names in order"),
  }),
} as const;

export default command({
  positionals: {
    program: word("A file, a packaged name, an entry as <task>/<name>, or a search's folder"),
    input: word("A table, or a folder or zip of tables"),
  },
  options: {
    ...programOptions,
    prints: flag("Show what the program printed"),
    json,
    ...passed,
    ...under("Events and jump processes:", { column: pairs("column", "A column's name, as role=NAME") }),
  },
  examples: {
    "apply champion pump.csv --kind anomaly --train 500 --out scores.csv": "A score for each row",
    "apply champion sensors --kind imputation --out filled": "Each table of a folder, with its gaps filled",
    "apply runs/first log.csv --horizon 5 --out next.parquet": "The next five events, by a search's best program",
    "apply champion paths.csv --kind jump --report": "The rate matrix, with pictures",
  },
  async handler(args) {
    const { params, include, onProgress, onNotice } = optionsOf(args);
    const own = recordOf(Object.keys(passed), (key) => args[key]);
    const result = await apply(args.program, args.input, {
      ...own,
      columns: args.column,
      params,
      include,
      onProgress,
      onNotice,
    });
    const tables = result.tables.map(({ columns, ...table }) => table);
    const failed = tables.filter(({ failure }) => failure).length;
    show(args, { ...result, tables }, applyText, failed === 0);
    if (args.prints) tell(...tables.flatMap(({ printed }) => printed ?? []));
    if (failed > 0) tell(`no result for ${failed} of ${counted(tables.length, "table")}`);
  },
});
