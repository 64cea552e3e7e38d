import { importResults } from "../api/import.ts";
import { abridge } from "../system/errors.ts";
import { counted } from "../system/figures.ts";
import { shellWord } from "../system/names.ts";
import { shownPath } from "../system/paths.ts";
import { printable } from "../views/text.ts";
import { caseOptions, command, flag, json, list, pairs, readingOptions, task, text, under, word } from "./options.ts";
import { optionsOf, show, tell } from "./terminal.ts";

export default command({
  positionals: { task, path: word("A table of figures, or a folder or zip of raw predictions") },
  options: {
    source: { ...text("Where the results come from, as you would cite it"), demandOption: true },
    link: text("The source's address"),
    name: text("The method's name, where the results do not give it"),
    author: text("Who imports them"),
    unknown: { choices: ["refuse", "skip"], describe: "What to do with a case or family that the task lacks" },
    caveat: text("A remark to show beside the figures"),
    "second-hand": text("Whose figures the source quotes, if not its own"),
    apart: text("Why the figures do not compare: they are shown, but not ranked"),
    replace: flag("Overwrite entries of the same names"),
    json,
    ...under("A table:", {
      metric: text("The metric that the table holds, where it does not say"),
      scale: { choices: ["unit", "percent"], describe: "Whether metrics that run to 1 are written in percent" },
      columns: list("Read only these columns of figures"),
      where: pairs("where", "Read only the rows with this cell, as column=text"),
      role: pairs("role", "What a column holds, as role=NAME: case, family, method, metric, value, std or leak"),
    }),
    ...readingOptions,
    ...under("Raw predictions:", {
      covers: { choices: ["whole", "test"], describe: "Whether they span the training part too" },
      ...caseOptions,
    }),
  },
  examples: {
    'import tsb-ad-u table.csv --metric vus-pr --source "Doe 2026"': "A row a case, a column a method",
    'import tsb-ad-u scores --name HBOS --covers whole --source "Our run"': "A file of scores a case",
  },
  async handler(args) {
    const notes = (["caveat", "second-hand", "apart"] as const).flatMap((type) =>
      args[type] === undefined ? [] : { type, text: args[type] },
    );
    const result = await importResults(args.task, args.path, {
      ...optionsOf(args),
      cite: args.source,
      roles: args.role,
      notes,
    });
    const lines = [
      ...result.written.map(
        ({ path, cases, figures }) =>
          `wrote ${shownPath(path)}: ${cases > 0 ? counted(cases, "case") : counted(figures, "figure")}`,
      ),
      ...(result.known.length > 0 ? [`already there, with the same figures: ${abridge(result.known)}`] : []),
      `next: podium rank ${shellWord(args.task)}`,
    ];
    const failed = result.written.flatMap((each) => each.failed);
    show(args, result, () => lines.map(printable), failed.length === 0);
    tell(...result.remarks);
    if (failed.length > 0)
      tell(
        `${counted(failed.length, "case")} failed: ${abridge(failed, 5)}`,
        ...result.written.flatMap(({ causes }) => causes.slice(0, 5)),
      );
  },
});
