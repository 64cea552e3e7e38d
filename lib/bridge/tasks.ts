// The library's task functions, with their results as the tables that Python turns into DataFrames.
import { runFunction, submitFunction, tryFunction } from "../api/function.ts";
import { table as printed, type RankOptions, rank } from "../api/rank.ts";
import { run } from "../api/run.ts";
import { submit } from "../api/submit.ts";
import { trySweep } from "../api/sweep.ts";
import { listTasks } from "../api/tasks.ts";
import { tryProgram } from "../api/try.ts";
import { verify } from "../api/verify.ts";
import { versus } from "../api/versus.ts";
import { tryText } from "../evolve/text/try.ts";
import type { RunReport } from "../ranking/run-report.ts";
import type { Grid, Swept } from "../run/sweep.ts";
import { InputError, needNamed } from "../system/errors.ts";
import { type FormatOptions, formatVersus } from "../views/formats.ts";
import { progressLine } from "../views/progress.ts";
import { runNotices, runText } from "../views/run-text.ts";
import { printable } from "../views/text.ts";
import { type ApplyInput, applyToColumns } from "./apply.ts";
import { pythonFunction } from "./function.ts";
import { runTables, standingsTable, sweepTable, table, versusTables } from "./tables.ts";
import { send } from "./wire.ts";

/** A program is a file or a name. A callable stays in Python, which sends only what it is called. */
type Input = { task: string; program: string | { callable: string } };

const PROGRESS_MS = 100;

function tell(...lines: string[]): void {
  if (lines.length > 0) send({ notice: printable(lines.join("\n").trim()) });
}

function heard<Options>(options: Options) {
  const onProgress = progressLine(PROGRESS_MS, (line) => send({ progress: line }));
  return { ...options, onProgress, onNotice: tell };
}

export const TASKS: Record<string, (input: never) => Promise<unknown>> = {
  async tasks() {
    const { tasks, problems } = listTasks();
    tell(...problems);
    return table(tasks);
  },

  async run({ task, program, ...options }: Input) {
    // Only a shard or Slurm leaves a run without results, and Python asks for neither.
    const report = await (typeof program === "string"
      ? (run(task, [program], heard(options)) as Promise<RunReport>)
      : runFunction(task, pythonFunction(program.callable), heard(options)));
    const [result] = report.results;
    tell(...runNotices([result]));
    const standing = standingsTable({ ...report.standings, boards: report.standings.boards.slice(0, 1) });
    return { task: report.task, ...runTables(result), rank: result.rank, standing, text: runText(report).join("\n") };
  },

  async try({ task, program, ...options }: Input) {
    const result = await (typeof program === "string"
      ? tryProgram(task, program, heard(options))
      : tryFunction(task, pythonFunction(program.callable), heard(options)));
    tell(...runNotices([result]));
    return { task: result.task, ...runTables(result), text: tryText(result).join("\n") };
  },

  apply: (input: ApplyInput) => applyToColumns(heard(input)),

  async submit({ task, program, ...options }: Input) {
    const { cases, coverage, failed, ...entry } = await (typeof program === "string"
      ? submit(task, program, heard(options))
      : submitFunction(task, pythonFunction(program.callable), heard(options)));
    tell(...runNotices([{ program: entry.name, cases }]));
    const evidence = typeof program === "string" ? "run" : "outputs";
    const { name, path } = entry;
    return table([
      { task: entry.task, name, evidence, cases: coverage.have, of: coverage.of, failed: failed.length, path },
    ]);
  },

  async verify({ task, entries, ...options }: { task?: string; entries?: string[] }) {
    const found = (await verify(task, entries, heard(options))).entries;
    return table(found.map((each) => ({ ...each, problems: each.problems.join("\n") })));
  },

  async rank({ task, ...options }: RankOptions & { task: string; metric?: string; by?: string }) {
    const { by = "metric", metric } = options;
    if (!["metric", "family", "case"].includes(by)) throw new InputError('by takes "metric", "family" or "case"');
    const { standings, missing, cases } = await rank(task, heard({ ...options, perCase: by === "case" }));
    if (!standings) throw new InputError(missing);
    if (missing) tell(missing, `${task}: not ranked again; these are the stored standings`);
    if (!cases) return standingsTable(standings, metric, by === "family");
    const ids = standings.metrics.map(({ id }) => id);
    const columns = ["name", "evidence", "case", "family", "status", ...ids, "seconds", "apart"];
    return table(
      cases.map((each) => ({ ...each, ...each.metrics })),
      columns,
      ids,
    );
  },

  table: ({ tasks, ...options }: FormatOptions & { tasks: string[] }) => printed(tasks, heard(options)),

  plot: async ({ task, ...options }: { task: string }) => (await import("../api/plot.ts")).plot(task, heard(options)),

  async versus({ task, a, b, ...options }: { task: string; a: string; b: string }) {
    const result = await versus(task, a, b, heard(options));
    return { ...versusTables(result), text: formatVersus(result), latex: formatVersus(result, { format: "latex" }) };
  },

  async sweep({ task, program, grid, on, ...rest }: { task: string; program: string; grid: Grid; on: string }) {
    needNamed(
      "part",
      on,
      ["search", "holdout", "test"].map((id) => ({ id })),
    );
    const options = heard({ ...rest, sweep: grid, holdout: on === "holdout" });
    const { results, comparison, sweep } = await (on === "test"
      ? (run(task, [program], options) as Promise<RunReport & { sweep?: Swept }>)
      : trySweep(task, program, options));
    if (!comparison || !sweep) throw new InputError("a sweep needs a setting with several values");
    tell(...runNotices(results));
    return sweepTable(comparison, sweep);
  },
};
