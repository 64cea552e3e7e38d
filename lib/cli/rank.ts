import { stripVTControlCharacters } from "node:util";
import { rankEach, workspaceTasks } from "../api/rank.ts";
import { InputError } from "../system/errors.ts";
import { writeAtomic } from "../system/write.ts";
import { COLUMNS } from "../views/board-table.ts";
import { formatStandings } from "../views/formats.ts";
import { printable } from "../views/text.ts";
import { choiceOptions, command, flag, json, list, only, printOptions, text, under, words } from "./options.ts";
import { optionsOf, print, tell } from "./terminal.ts";

export default command({
  positionals: { tasks: words("Ids or files [default: each one in ./leaderboards]") },
  options: {
    format: {
      choices: ["text", "md", "latex", "csv", "json", "arrow"],
      describe: "arrow has the figures of each case [default: text]",
    },
    json: { ...json, conflicts: "format" },
    out: text("Write the tables to this file"),
    check: flag("Write nothing, and fail if the stored standings are stale"),
    metric: text("Order the tables by this metric"),
    ...choiceOptions,
    ...under("A table for a paper:", {
      only,
      metrics: list("Only these metrics, of which the first ranks"),
      by: { choices: ["metric", "family"], default: "metric", describe: "What the columns of figures are" },
      columns: list(`The other columns: ${Object.keys(COLUMNS).join(", ")}, or none`),
      join: flag("All the tasks in one table, with a count of gold, silver and bronze places"),
      caption: printOptions.caption,
      label: printOptions.label,
      width: printOptions.width,
    }),
  },
  examples: {
    "rank anomaly-demo": "Rewrite leaderboards/anomaly-demo/standings.json, and print it",
    "rank time-rcd-u --by family --format latex": "A table for a paper",
    "rank tsb-ad-u --only mine.py --only Sub-PCA --metrics vus-pr --format latex": "Just these rows and metrics",
    "rank time-rcd-u time-rcd-m --join --by family": "Two tasks in one table, with their medals",
    "rank --check": "For continuous integration",
  },
  async handler(args) {
    const format = args.json ? "json" : (args.format ?? "text");
    const tasks = args.tasks?.length ? args.tasks : workspaceTasks();
    if (tasks.length === 0)
      throw new InputError('there is no leaderboard in this folder; name a task, as in "podium rank anomaly-demo"');
    if (format === "arrow" && tasks.length > 1)
      throw new InputError("--format arrow takes one task, since each has its own metrics");
    if (format === "arrow" && !args.out && process.stdout.isTTY)
      throw new InputError("Arrow is not text; name a file with --out");
    const results = await rankEach(tasks, { ...optionsOf(args), perCase: format === "arrow" });
    for (const { task, current, missing } of results) {
      if (missing)
        tell(
          missing,
          `${task}: ${args.check ? "could not be checked" : "not ranked again; the stored standings are kept"}`,
        );
      else if (args.check)
        print(printable(`${task}: ${current ? "current" : `the standings are stale; run "podium rank ${task}"`}`));
      if (missing || (args.check && !current)) process.exitCode = 1;
    }
    if (args.check) return;
    const all = results.flatMap(({ standings }) => standings ?? []);
    const output =
      format === "arrow"
        ? (await import("../views/arrow.ts")).arrow(
            results[0].cases ?? [],
            all[0].metrics.map(({ id }) => id),
          )
        : formatStandings(all, { ...args, format });
    if (args.out) writeAtomic(args.out, typeof output === "string" ? stripVTControlCharacters(output) : output);
    else process.stdout.write(output);
  },
});
