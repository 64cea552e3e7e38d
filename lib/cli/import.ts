import { counted } from "../system/figures.ts";
import { shellWord } from "../system/names.ts";
import {
  caseOptions,
  command,
  jsonOption,
  listOption,
  pairsOf,
  taskPositional,
  textOption,
  textsOption,
} from "./options.ts";
import { caseProgress, downloadProgress } from "./progress.ts";
import { print, printable, printJson, tell } from "./terminal.ts";

const tableOptions = {
  metric: textOption("The metric that the table holds, where it does not say"),
  scale: { choices: ["unit", "percent"] as const, describe: "Whether metrics that run to 1 are written in percent" },
  columns: listOption("Read only these columns of figures"),
  where: textsOption("Read only the rows with this cell, as column=text"),
  role: textsOption("What a column holds, as role=NAME: case, family, method, metric, value, std or leak"),
} as const;

const outputOptions = {
  covers: { choices: ["whole", "test"] as const, describe: "Whether they span the training part too" },
  ...caseOptions,
} as const;

export const importResults = command({
  command: "import <task> <path>",
  describe: "Add results that were made elsewhere to a task's leaderboard",
  builder: (yargs) =>
    yargs
      .positional("task", taskPositional)
      .positional("path", {
        type: "string",
        demandOption: true,
        describe: "A table of figures, or a folder or zip of raw predictions",
      })
      .options({
        source: { ...textOption("Where the results come from, as you would cite it"), demandOption: true },
        link: textOption("The source's address"),
        name: textOption("The method's name, where the results do not give it"),
        author: textOption("Who imports them"),
        unknown: {
          choices: ["refuse", "skip"] as const,
          describe: "What to do with a case or family that the task lacks",
        },
        caveat: textOption("A remark to show beside the figures"),
        "second-hand": textOption("Whose figures the source quotes, if not its own"),
        apart: textOption("Why the figures do not compare: they are shown, but not ranked"),
        replace: { type: "boolean", describe: "Overwrite entries of the same names" },
        json: jsonOption,
        ...tableOptions,
        ...outputOptions,
      })
      .group(Object.keys(tableOptions), "A table:")
      .group(Object.keys(outputOptions), "Raw predictions:")
      .example('$0 import tsb-ad-u table.csv --metric vus-pr --source "Doe 2026"', "A row a case, a column a method")
      .example('$0 import tsb-ad-u scores --name HBOS --covers whole --source "Our run"', "A file of scores a case"),
  async handler(args) {
    const { resolve } = await import("node:path");
    const { importFigures, importOutputs } = await import("../entries/import/import.ts");

    const { listFiles } = await import("../data/find/files.ts");
    const { abridge, InputError } = await import("../system/errors.ts");
    const { shownPath } = await import("../system/paths.ts");
    const { outsideOptions } = await import("../task/baselines.ts");
    const { presentCases } = await import("../task/cases.ts");
    const { checked } = await import("../task/issues.ts");
    const { loadTask } = await import("../task/task.ts");
    const { openTask } = await import("./open-task.ts");
    const { source: cite, link, name, metric, scale, columns, unknown, covers, author, replace } = args;
    const remarks = { caveat: args.caveat, "second-hand": args.secondHand, apart: args.apart };
    const given = {
      ...{ cite, link, name, metric, scale, columns, unknown, covers },
      where: Object.fromEntries(pairsOf("where", args.where)),
      roles: Object.fromEntries(pairsOf("role", args.role)),
      notes: Object.entries(remarks).flatMap(([type, text]) => (text === undefined ? [] : { type, text })),
    };
    const options = { ...checked(outsideOptions, given, () => "import:"), author, replace };
    const path = resolve(args.path);
    const files = await listFiles(path);

    async function fromTable() {
      if (args.family || args.case)
        throw new InputError("--family and --case are for raw predictions; choose a table's rows with --where");
      return importFigures(loadTask(args.task), files[0], options, { download: true, onDownload: downloadProgress() });
    }

    async function fromOutputs() {
      const { task, finder, all, chosen } = await openTask(args);
      return importOutputs(task, all, presentCases(chosen, finder), files, {
        ...options,
        onProgress: caseProgress(name ?? ""),
      });
    }

    const isTable = files.length === 1 && files[0].path === path && !files[0].member && !covers;
    const { entries, paths, known, remarks: notices } = await (isTable ? fromTable() : fromOutputs());
    const written = entries.map(({ info, rows, figures }, at) => ({
      name: info.name,
      path: paths[at],
      cases: rows.length,
      figures: figures.length,
      failed: rows.filter(({ status }) => status !== "ok").map((row) => row.case),
    }));
    if (args.json) printJson({ written, known, remarks: notices });
    else {
      const lines = written.map(
        (each) =>
          `wrote ${shownPath(each.path)}: ${each.cases > 0 ? counted(each.cases, "case") : counted(each.figures, "figure")}`,
      );
      if (known.length > 0) lines.push(`already there, with the same figures: ${abridge(known)}`);
      print(printable([...lines, `next: podium rank ${shellWord(args.task)}`].join("\n")));
    }
    const failed = written.flatMap((each) => each.failed);
    tell(...notices);
    if (failed.length === 0) return;
    tell(`${counted(failed.length, "case")} failed, for want of a file or of finite values: ${abridge(failed, 5)}`);
    process.exitCode = 1;
  },
});
