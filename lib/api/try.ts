import { blindResult } from "../evolve/evaluator.ts";
import { type Part, validate, validationCases } from "../evolve/objective.ts";
import type { Case } from "../kinds/kind.ts";
import { overallBetter } from "../ranking/aggregation.ts";
import type { OpenTask } from "../run/open-task.ts";
import { findProgram } from "../run/programs.ts";
import type { RunOptions } from "../run/run-program.ts";
import type { Program, ProgramOptions } from "../sandbox/program.ts";
import { filterCases } from "../task/cases.ts";
import { type CommonOptions, withTask } from "./open.ts";

/** `holdout` takes the second part of the objective, which a search never sees. */
export type TryOptions = CommonOptions &
  RunOptions &
  Pick<ProgramOptions, "include" | "params"> & { holdout?: boolean };

function onValidation<Value>(
  given: string,
  name: string,
  options: TryOptions,
  work: (open: OpenTask, program: Program, cases: Case[], part: Part) => Promise<Value>,
) {
  const { family, case: cases, include, params, holdout, ...rest } = options;
  return withTask(given, rest, (open) => {
    const [program, part] = [
      findProgram(open.task, name, { include, params }),
      holdout ? "holdout" : "search",
    ] as const;
    return work(
      open,
      program,
      filterCases(validationCases(open, part, options.onNotice), { families: family, cases }),
      part,
    );
  });
}

/** Scores a program on a task's validation cases, which hold nothing of the test. */
export function tryProgram(given: string, name: string, options: TryOptions = {}) {
  return onValidation(given, name, options, async (open, program, cases, part) => {
    const { id, metrics, aggregate, reference } = open.task;
    const about = {
      task: id,
      part,
      metric: metrics[0].id,
      aggregate,
      reference,
      better: overallBetter(open.task, metrics[0]),
    };
    return { ...about, ...(await validate(open, program, cases, options)) };
  });
}

/** As `tryProgram`, for another search's prompts: with no name of a case or a family. */
export function tryBlind(given: string, name: string, options: TryOptions = {}) {
  return onValidation(given, name, options, (open, program, cases) => blindResult(open, program, cases, options));
}
