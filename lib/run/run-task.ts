import type { Case } from "../kinds/kind.ts";
import { type Program, programDigest } from "../sandbox/program.ts";
import type { Task } from "../task/task.ts";
import { type ScoresOf, type Summary, summarise } from "./aggregate.ts";
import type { OnProgress, Pool } from "./pool.ts";
import { findProgram } from "./programs.ts";
import { type CaseResult, overSeeds } from "./result.ts";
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

/** Runs each program on the cases, and the task's reference baseline too where skill is measured against it. */
export async function runTask(
  pool: Pool,
  task: Task,
  programs: Program[],
  cases: Case[],
  options: TaskRunOptions = {},
): Promise<ScoredRun[]> {
  const runs: ProgramRun[] = [];
  for (const program of programs)
    runs.push(await runProgram(pool, task, program, cases, { ...options, onProgress: options.progressOf?.(program) }));
  let reference: ScoresOf | undefined;
  if (task.aggregate === "skill") {
    const program = findProgram(task, task.reference as string);
    const { results } =
      runs.find((run) => programDigest(run.program) === programDigest(program)) ??
      (await runProgram(pool, task, program, cases, {
        sandbox: options.sandbox,
        onProgress: options.progressOf?.(program),
      }));
    reference = (id) => results.get(id)?.[0].metrics;
  }
  return runs.map((run) => {
    const merged = new Map([...run.results].map(([id, results]) => [id, overSeeds(results)]));
    const bySeed = run.seeds.map(
      (_, at) => summarise(task, cases, (id) => run.results.get(id)?.[at].metrics, reference).overall,
    );
    const summary = summarise(task, cases, (id) => merged.get(id)?.metrics, reference);
    return { ...run, ...summary, cases: merged, bySeed, reference };
  });
}
