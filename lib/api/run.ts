import { needEntry } from "../entries/places.ts";
import { readEntry } from "../entries/read-entry.ts";
import type { Case, Details } from "../kinds/kind.ts";
import { type RunReport, readOthers, reportRuns } from "../ranking/run-report.ts";
import { withFacts } from "../run/open-task.ts";
import { choosePrograms } from "../run/programs.ts";
import { type RunOptions, runProgram, runPrograms } from "../run/run-program.ts";
import type { ClusterOptions, Dispatched } from "../run/slurm/dispatch.ts";
import { type Grid, type Swept, sweepPrograms } from "../run/sweep.ts";
import type { ProgramOptions } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { writeAtomic } from "../system/write.ts";
import type { Task } from "../task/task.ts";
import { type CommonOptions, casesHere, checkOwnMetrics, withTask } from "./open.ts";

export interface RunTaskOptions
  extends CommonOptions,
    RunOptions,
    ClusterOptions,
    Pick<ProgramOptions, "include" | "params"> {
  /** Also run the frozen programs of these entries. */
  entry?: string[];
  /** For each setting, the values to try. Every program runs with every combination. */
  sweep?: Grid;
  /** Only part i of n of the cases, as "i/n". */
  shard?: string;
  executor?: "local" | "slurm";
  /** Report the model that was estimated for each case. */
  estimates?: boolean;
  /** An HTML file for pictures of the best and worst cases. With "" it is `<task>-report.html`. */
  report?: string;
}

/** It has no results where the shard has no case, or Slurm's jobs are still `pending`. */
export type RunResult =
  | (RunReport & { estimates?: Record<string, Record<string, Details | undefined>>; report?: string; sweep?: Swept })
  | { task: string; results: never[]; pending: Dispatched["pending"] };

/** Scores programs on a task's test cases, and places them among its entries. With none it runs the baselines. */
export function run(given: string, names: string[] = [], options: RunTaskOptions = {}): Promise<RunResult> {
  return withTask(given, options, async (open) => {
    const { task, chosen } = open;
    const { executor, estimates, include, params } = options;
    if (estimates && !task.kind.estimate)
      throw new InputError(`--estimates: programs of the kind "${task.kind.id}" estimate no model`);
    if (executor !== "slurm" && (options.sbatch || options.arraySize || options.detach))
      throw new InputError("--sbatch, --array-size and --detach need --executor slurm");
    const stored = storedPrograms(task, options);
    const { programs, swept } = sweepPrograms(
      [
        ...(names.length > 0 || !options.entry ? choosePrograms(task, names, { include, params }) : []),
        ...stored.programs,
      ],
      options.sweep,
    );
    const here = new Set(casesHere(open, options));
    const cases = shardOf(chosen, options.shard).filter((each) => here.has(each));
    const others = await readOthers(open, options.onNotice);
    if (cases.length === 0) return { task: task.id, results: [], pending: [] };
    await checkOwnMetrics(open, cases);
    const settings = { ...options, seeds: options.seeds ?? stored.seeds, keepPredictions: estimates };
    const sent =
      executor === "slurm"
        ? await (await import("../run/slurm/dispatch.ts")).dispatch(open, programs, cases, settings)
        : undefined;
    if (sent?.pending.length) return { task: task.id, results: [], pending: sent.pending };
    const runs = await runPrograms(open, programs, cases, { ...settings, ranElsewhere: sent?.ranElsewhere });
    const result = reportRuns(open, await withFacts(open, cases), runs, programs.length, others);
    const models = runs.slice(0, estimates ? programs.length : 0).map(({ name, cases }) => {
      const first = cases.filter(({ seed }) => seed === 0);
      return [
        name,
        Object.fromEntries(first.map((each) => [each.case, each.prediction && task.kind.estimate?.(each.prediction)])),
      ];
    });
    const report = options.report === "" ? `${task.id}-report.html` : options.report;
    if (report) {
      const again = (at: number, some: Case[]) =>
        runProgram(open, programs[at], some, { ...options, seeds: 1, keepPredictions: true });
      writeAtomic(report, await (await import("../views/site/report.ts")).reportPage(task, cases, result, again));
    }
    return { ...result, estimates: estimates ? Object.fromEntries(models) : undefined, report, sweep: swept };
  });
}

/** The frozen programs of the named entries, and their seeds where they all have as many. */
function storedPrograms(task: Task, { entry: names = [], params }: RunTaskOptions) {
  const entries = names.map((name) => readEntry(needEntry(task, name)));
  const programs = entries.map(({ name, program }) => {
    if (!program) throw new InputError(`the entry "${name}" has no program: its results were imported`);
    return { ...program, params: { ...program.params, ...params } };
  });
  return { programs, seeds: entries.every(({ seeds }) => seeds === entries[0].seeds) ? entries[0]?.seeds : undefined };
}

/** Deals the cases out in turn. Absent ones keep their turn, so that machines with other data agree. */
function shardOf(cases: Case[], shard = "1/1"): Case[] {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(shard) ?? []).map(Number);
  if (index >= 1 && index <= count) return cases.filter((_, at) => at % count === index - 1);
  throw new InputError(`--shard takes i/n with i from 1 to n, as in 2/4, not "${shard}"`);
}
