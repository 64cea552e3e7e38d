import type { Case } from "../kinds/kind.ts";
import { summariseRun } from "../ranking/run-summary.ts";
import { type OpenTask, type Runner, withFacts } from "../run/open-task.ts";
import { type Run, type RunSettings, runPrograms } from "../run/run-program.ts";
import { lengthOf, type Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { presentCases } from "../task/cases.ts";

/** A search tunes on the first part. The second is made the same way from another seed, and shows overfitting. */
export type Part = "search" | "holdout";

const SEEDS: Record<Part, number> = { search: 70_001, holdout: 70_002 };

/** One part of the task's objective, made from those of its cases whose data is here. */
export function validationCases(
  { task, all, finder }: OpenTask,
  part: Part,
  onNotice?: (notice: string) => void,
): Case[] {
  const here = all.filter(({ absent }) => !absent);
  const cases = task.kind.validation?.cases(here, task.objective, SEEDS[part], task.protocol, part) ?? [];
  if (cases.length === 0) presentCases(all, finder); // says what to get, if missing data is the cause
  if (cases.length === 0) throw new InputError(`${task.id} has no data that validation cases can be made from`);
  for (const notice of finder.missing.values()) onNotice?.(notice);
  return cases;
}

export type Validated = Awaited<ReturnType<typeof validate>>;

/**
 * A program's figures on validation cases. `score` is the overall figure of the task's first metric, and `groups` has
 * the means by the cases' second grouping, such as the type of anomaly.
 */
export async function validate(runner: Runner, program: Program, given: Case[], settings: RunSettings = {}) {
  return summariseValidation(runner, await runPrograms(runner, [program], given, settings), given);
}

/** As `validate`, for the first of these runs. Any other is the reference for skill. */
export async function summariseValidation(runner: Runner, runs: Run[], given: Case[]) {
  const { task } = runner;
  const [{ program }] = runs;
  const cases = await withFacts(runner, given);
  const summary = summariseRun(task, cases, runs[0], runs);
  const grouped = cases.flatMap((each) => (each.group ? { ...each, family: each.group } : []));
  const groups = summariseRun(task, grouped, runs[0], runs).families;
  return {
    score: summary.overall[task.metrics[0].id],
    ...summary,
    groups,
    length: lengthOf(Object.values(program.files).join("")),
  };
}
