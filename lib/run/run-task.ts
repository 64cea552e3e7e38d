import type { Case } from "../kinds/kind.ts";
import { type ScoresOf, type Summary, summarise } from "../ranking/aggregation.ts";
import { type Program, programDigest } from "../sandbox/program.ts";
import type { Task } from "../task/task.ts";
import type { OnProgress, Pool } from "./pool.ts";
import { findProgram } from "./programs.ts";
import { type CaseResult, overSeeds } from "./results.ts";
import { type ProgramRun, type RunOptions, runProgram } from "./run-program.ts";

/** A run with its seeds merged and its figures aggregated. */
export interface ScoredRun extends ProgramRun, Summary {
  cases: Map<string, CaseResult>;
  /** The overall figures of each seed alone. */
  bySeed: Summary["overall"][];
  /** For skill: the figures that it was measured against. */
  reference?: ScoresOf;
}

export interface TaskRunOptions extends Omit<RunOptions, "onProgress"> {
  progressOf?(program: Program): OnProgress;
}

/** The programs, then the task's reference baseline where skill is measured against it and it is not among them. */
export function runsNeeded(task: Task, programs: Program[], options: RunOptions): [Program, RunOptions][] {
  const runs = programs.map((program): [Program, RunOptions] => [program, options]);
  if (task.aggregate !== "skill" || programs.some(isReference(task))) return runs;
  const { sandbox, ranElsewhere } = options;
  return [...runs, [findProgram(task, task.reference as string), { sandbox, ranElsewhere }]];
}

function isReference(task: Task): (program: Program) => boolean {
  const digest = programDigest(findProgram(task, task.reference as string));
  return (program) => programDigest(program) === digest;
}

/** Runs each program on the cases, and aggregates its figures. */
export async function runTask(
  pool: Pool,
  task: Task,
  programs: Program[],
  cases: Case[],
  options: TaskRunOptions = {},
): Promise<ScoredRun[]> {
  const runs: ProgramRun[] = [];
  for (const [program, settings] of runsNeeded(task, programs, options))
    runs.push(await runProgram(pool, task, program, cases, { ...settings, onProgress: options.progressOf?.(program) }));
  let reference: ScoresOf | undefined;
  if (task.aggregate === "skill") {
    const { results } = runs[runs.map(({ program }) => program).findIndex(isReference(task))];
    reference = (id) => results.get(id)?.[0].metrics;
  }
  return runs.slice(0, programs.length).map((run) => {
    const merged = new Map([...run.results].map(([id, results]) => [id, overSeeds(results)]));
    const bySeed = run.seeds.map(
      (_, at) => summarise(task, cases, (id) => run.results.get(id)?.[at].metrics, reference).overall,
    );
    const summary = summarise(task, cases, (id) => merged.get(id)?.metrics, reference);
    return { ...run, ...summary, cases: merged, bySeed, reference };
  });
}
