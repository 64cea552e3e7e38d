import { digestOf } from "../data/digest.ts";
import type { Case } from "../kinds/kind.ts";
import type { Pool } from "../run/pool.ts";
import { messageAbout } from "../run/results.ts";
import { CaseFailed, type RunOptions, runProgram } from "../run/run-program.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import type { Task } from "../task/task.ts";
import type { Verdict } from "./attempt.ts";
import { failed, failedCase, verdictOf } from "./blind.ts";
import { validate } from "./objective.ts";

/** A task's own limit is meant for neural networks. An endless loop must not hold up a search that long. */
const LEAST_SECONDS = 10;
const SLOWDOWN = 20;

export type JudgeOptions = Pick<RunOptions, "timeout" | "sandbox"> & {
  /** False lets the numbers in an error's text through. */
  mask?: boolean;
};

export interface Judge {
  /** Covers all that a score depends on. Runs with another one do not compare. */
  objective: string;
  start: Verdict;
  /** The first case that a candidate fails ends its scoring, so a broken one costs only a few. */
  judge(source: string, cases?: Case[]): Promise<Verdict>;
}

/** The program with another source, under a name that says nothing. It never counts as packaged. */
export function candidateOf(start: Program, source: string): Program {
  const main = start.language === "python" ? "program.py" : "program.ts";
  const { [start.main]: _, ...included } = start.files;
  if (main in included) throw new InputError(`an included file may not be named ${main}`);
  return { ...start, name: "program", main, files: { ...included, [main]: source }, packaged: false };
}

/** The task with only the metric that ranks. */
function rankedOnly(task: Task): Task {
  return { ...task, metrics: task.metrics.slice(0, 1), fingerprint: digestOf([task.fingerprint, "first metric"]) };
}

/** Scores the starting program, which has to work, and returns the scorer of its descendants. */
export async function openJudge(
  pool: Pool,
  whole: Task,
  start: Program,
  search: Case[],
  options: JudgeOptions,
): Promise<Judge> {
  const task = rankedOnly(whole);
  const original = candidateOf(start, start.files[start.main]);
  const run = await validate({ pool, task }, original, search, { ...options, candidate: true }).catch((error) => {
    if (!(error instanceof CaseFailed)) throw error;
    throw new InputError(`a search needs a start that works, but ${messageAbout(start.main, error.result)}`);
  });
  const verdict = verdictOf(task, run);
  if (verdict.status !== "scored") throw new InputError(`a search needs a start with a score, but ${verdict.reason}`);
  // The limit holds for setup() too.
  const slowest = Object.values(run.cases).reduce(
    (most, { seconds }) => Math.max(most, seconds),
    run.setupSeconds ?? 0,
  );
  const timeout =
    options.timeout ?? Math.min(task.limits.seconds, Math.max(LEAST_SECONDS, Math.ceil(SLOWDOWN * slowest)));
  const made = search.map(({ id, trial }) => [trial, run.cases[id].digest]);
  return {
    objective: digestOf([whole.fingerprint, task.metrics[0].id, task.aggregate, task.reference, made]),
    start: verdict,
    judge: (source, cases = search) =>
      judgeProgram(pool, whole, candidateOf(start, source), original, cases, { ...options, timeout }),
  };
}

/** What a search may learn of a program. `control` is one that is known to work. */
export async function judgeProgram(
  pool: Pool,
  whole: Task,
  program: Program,
  control: Program,
  cases: Case[],
  options: JudgeOptions,
): Promise<Verdict> {
  const task = rankedOnly(whole);
  try {
    return verdictOf(task, await validate({ pool, task }, program, cases, { ...options, candidate: true }));
  } catch (error) {
    if (error instanceof CaseFailed)
      return failedCase(error.result, options.mask === false ? undefined : program.files[program.main]);
    if (!(error instanceof InputError)) throw error;
    // The fault is the program's only if the control still runs. Any other message may name the data.
    await runProgram({ pool, task }, control, cases, { ...options, cache: false });
    return failed(error.message);
  }
}
