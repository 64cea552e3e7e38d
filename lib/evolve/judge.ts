import { messageAbout } from "../run/results.ts";
import { CaseFailed, type RunOptions } from "../run/run-program.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import type { Verdict } from "./attempt.ts";
import { failed, failedCase, verdictOf } from "./blind.ts";
import { rankedOnly, type Target, validate } from "./objective.ts";

/** A task's own limit is meant for neural networks. An endless loop must not hold up a search that long. */
const LEAST_SECONDS = 10;
const SLOWDOWN = 20;

export type JudgeOptions = Pick<RunOptions, "timeout" | "sandbox"> & {
  /** False lets the numbers in an error's text through. */
  mask?: boolean;
};

export interface Judge {
  start: Verdict;
  /** What a candidate may take on one case. */
  seconds: number;
  /** The first case that a candidate fails ends its scoring, so a broken one costs only a few. */
  judge(candidate: Program, targets?: Target[]): Promise<Verdict>;
}

/** The program with another source, under a name that says nothing. It never counts as packaged. */
export function candidateOf(start: Program, source: string): Program {
  const main = start.language === "python" ? "program.py" : "program.ts";
  const { [start.main]: _, ...included } = start.files;
  if (main in included) throw new InputError(`an included file may not be named ${main}`);
  return { ...start, name: "program", main, files: { ...included, [main]: source }, packaged: false };
}

/** The source to mask a program's errors by, unless that is turned off. */
export const maskFor = ({ files }: Program, { mask }: JudgeOptions): string | undefined =>
  mask === false ? undefined : Object.values(files).join("\n");

/** Scores the starting program, which has to work, and returns the scorer of its descendants. */
export async function openJudge(search: Target[], start: Program, options: JudgeOptions): Promise<Judge> {
  const original = candidateOf(start, start.files[start.main]);
  const run = await validate(search.map(rankedOnly), original, { ...options, candidate: true }).catch((error) => {
    if (!(error instanceof CaseFailed)) throw error;
    throw new InputError(`a search needs a start that works, but ${messageAbout(start.main, error.result)}`);
  });
  const verdict = verdictOf(run);
  if (verdict.status !== "scored") throw new InputError(`a search needs a start with a score, but ${verdict.reason}`);
  const times = run.tasks.flatMap((each) => [
    each.setupSeconds ?? 0,
    ...Object.values(each.cases).map(({ seconds }) => seconds),
  ]);
  const wanted = Math.max(LEAST_SECONDS, Math.ceil(SLOWDOWN * times.reduce((a, b) => Math.max(a, b))));
  const timeout = options.timeout ?? Math.min(wanted, ...search.map(({ task }) => task.limits.seconds));
  return {
    start: verdict,
    seconds: timeout,
    judge: (candidate, targets = search) => judgeProgram(targets, candidate, () => original, { ...options, timeout }),
  };
}

/** What a search may learn of a program. `control` gives one that is known to work. */
export async function judgeProgram(
  whole: Target[],
  program: Program,
  control: () => Program,
  options: JudgeOptions,
): Promise<Verdict> {
  const targets = whole.map(rankedOnly);
  try {
    return verdictOf(await validate(targets, program, { ...options, candidate: true }));
  } catch (error) {
    if (error instanceof CaseFailed) return failedCase(error.result, maskFor(program, options));
    if (!(error instanceof InputError)) throw error;
    // The fault is the program's only if the control still runs. Any other message may name the data.
    await validate(targets, control(), { ...options, cache: false });
    return failed(error.message);
  }
}
