import { bestOf } from "../evolve/attempt.ts";
import { verdictOf } from "../evolve/blind.ts";
import { gainOf } from "../evolve/gain.ts";
import { candidateOf, type JudgeOptions, judgeProgram, maskFor } from "../evolve/judge.ts";
import { type LogOptions, logAttempt } from "../evolve/log.ts";
import { type Part, type Target, type Validation, validate } from "../evolve/objective.ts";
import { startingProgram } from "../evolve/start.ts";
import type { Tried } from "../evolve/text/try.ts";
import { choosePrograms } from "../run/programs.ts";
import type { RunOptions } from "../run/run-program.ts";
import { lengthOf, type Program, type ProgramOptions } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { type TargetOptions, targetsOf, withTasks } from "./targets.ts";

/** `holdout` takes the second part of the objective, which a search never sees. */
export type TryOptions = TargetOptions &
  RunOptions &
  JudgeOptions &
  LogOptions &
  Pick<ProgramOptions, "include" | "params"> & { holdout?: boolean };

function onValidation<Value>(
  given: string,
  names: string[],
  options: TryOptions,
  work: (targets: Target[], programs: Program[], part: Part) => Promise<Value>,
) {
  const { include, params, holdout, log, seeds = 1 } = options;
  const stray = (["searcher", "model", "idea", "parent"] as const).find((name) => options[name] !== undefined);
  if (stray && log === undefined) throw new InputError(`--${stray} describes a logged attempt, so it needs --log`);
  if (log !== undefined && (holdout || seeds > 1))
    throw new InputError("--log records the score that a search sees, so it takes neither --holdout nor --seeds");
  const part = holdout ? "holdout" : "search";
  return withTasks(given, options, (tasks) => {
    const programs = choosePrograms(tasks[0].task, names, { include, params });
    return work(targetsOf(tasks, part, options, log), programs, part);
  });
}

/** Scores programs on a task's validation cases, which hold nothing of the test. Each is set against the first. */
export function tryPrograms(given: string, names: string[], options: TryOptions = {}): Promise<Tried[]> {
  return onValidation(given, names, options, async (targets, programs, part) => {
    const results: Tried[] = [];
    let first: Validation | undefined;
    for (const program of programs) {
      const own = await validate(targets, program, options);
      const [main, ...also] = own.tasks;
      const result: Tried = { ...main, part, score: own.score, also: also.length > 0 ? also : undefined };
      if (first && first.score !== null && own.score !== null)
        result.versus = {
          program: programs[0].name,
          ...gainOf({ ...own, score: own.score }, { ...first, score: first.score }),
        };
      first ??= own;
      results.push(result);
      if (options.log === undefined) continue;
      const verdict = verdictOf(own, maskFor(program, options));
      const attempts = await logAttempt(options.log, targets, program, verdict, options);
      const { number, parent } = attempts[attempts.length - 1];
      const before = attempts.find((each) => each.number === parent)?.verdict;
      const gain = verdict.status === "scored" && before?.status === "scored" ? gainOf(verdict, before) : undefined;
      result.logged = { folder: options.log, attempt: number, parent, gain, best: bestOf(attempts).number };
    }
    return results;
  });
}

export const tryProgram = async (given: string, name: string, options: TryOptions = {}) =>
  (await tryPrograms(given, [name], options))[0];

/** As `tryProgram`, for another search's prompts: with no name of a case or a family. */
export function tryBlind(given: string, name: string, options: TryOptions = {}) {
  return onValidation(given, [name], options, async (targets, [program]) => {
    const [{ task }] = targets;
    const asCandidate = (each: Program) => candidateOf(each, each.files[each.main]);
    const control = () => asCandidate(startingProgram(task, { language: program.language }));
    const verdict = await judgeProgram(targets, asCandidate(program), control, options);
    const attempts =
      options.log === undefined
        ? [{ number: 0, elapsed: 0, length: lengthOf(program.files[program.main]), verdict }]
        : await logAttempt(options.log, targets, program, verdict, options);
    return (await import("../evolve/feedback.ts")).blindResult(task, program, attempts);
  });
}
