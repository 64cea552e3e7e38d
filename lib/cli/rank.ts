import { caseOptions, command, jsonOption, textOption } from "./options.ts";
import { downloadProgress } from "./progress.ts";
import type { Ranked } from "./rank-output.ts";
import { print, printable, tell } from "./terminal.ts";

export const FORMATS = ["text", "md", "latex", "csv", "json", "arrow"] as const;

export const rank = command({
  command: "rank [tasks..]",
  describe: "Regenerate the standings, and print them as tables",
  builder: (yargs) =>
    yargs
      .positional("tasks", {
        type: "string",
        array: true,
        describe: "Ids or files [default: each one in ./leaderboards]",
      })
      .options({
        format: { choices: FORMATS, describe: "arrow has the figures of each case [default: text]" },
        json: { ...jsonOption, conflicts: "format" },
        out: textOption("Write the tables to this file"),
        check: { type: "boolean", describe: "Write nothing, and fail if the stored standings are stale" },
        board: textOption('Only this board: "full", or one that the task declares'),
        metric: textOption("Order the tables by this metric"),
        by: { choices: ["metric", "family"] as const, default: "metric", describe: "What the columns are" },
        ...caseOptions,
      })
      .example("$0 rank anomaly-demo", "Rewrite leaderboards/anomaly-demo/standings.json, and print it")
      .example("$0 rank time-rcd-u --by family --format latex", "A table for a paper")
      .example("$0 rank --check", "For continuous integration"),
  async handler(args) {
    const { rankOutput } = await import("./rank-output.ts");
    const { boardOn, isCurrent, MissingFiles, readField, standingsOf, writeStandings } = await import(
      "../ranking/rank.ts"
    );
    const { boardFolders, foldersOf, listBoards, readStandings } = await import("../ranking/standings-file.ts");
    const { InputError } = await import("../system/errors.ts");
    const { filterCases } = await import("../task/cases.ts");
    const { loadTask } = await import("../task/task.ts");
    const { writeAtomic } = await import("../system/write.ts");
    const format = args.json ? "json" : (args.format ?? "text");
    const tasks = (args.tasks?.length ? args.tasks : listBoards(boardFolders().slice(0, 1))).map(loadTask);
    if (tasks.length === 0)
      throw new InputError('there is no leaderboard in this folder; name a task, as in "podium rank anomaly-demo"');
    const chosen = args.family || args.case;
    const ranked: Ranked[] = [];
    for (const task of tasks) {
      const field = await readField(task, { download: true, onDownload: downloadProgress() }).catch((error) => {
        if (!(error instanceof MissingFiles)) throw error;
        const stored = readStandings(task.id, foldersOf(task));
        if (!args.check && (!stored || chosen || format === "arrow")) throw error;
        tell(
          error.message,
          `${task.id}: ${args.check ? "could not be checked" : "not ranked again; the stored standings are kept"}`,
        );
        if (stored) ranked.push({ standings: stored });
        process.exitCode = 1;
      });
      if (!field) continue;
      const standings = standingsOf(field);
      if (args.check) {
        const current = isCurrent(task, standings);
        print(
          printable(`${task.id}: ${current ? "current" : `the standings are stale; run "podium rank ${task.id}"`}`),
        );
        if (!current) process.exitCode = 1;
        continue;
      }
      writeStandings(standings);
      const cases = filterCases(field.cases, { families: args.family, cases: args.case });
      const boards = chosen ? [boardOn(field, "chosen", "chosen cases", cases)] : standings.boards;
      ranked.push({ standings: { ...standings, boards }, field: { ...field, cases } });
    }
    if (args.check) return;
    const output = await rankOutput(ranked, format, args);
    if (args.out) writeAtomic(args.out, output);
    else process.stdout.write(output);
  },
});
