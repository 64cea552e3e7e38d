import { originOf, validationCases } from "../evolve/objective.ts";
import { compareRuns } from "../ranking/run-report.ts";
import { summariseRun } from "../ranking/run-summary.ts";
import { withFacts } from "../run/open-task.ts";
import { findProgram } from "../run/programs.ts";
import { runPrograms } from "../run/run-program.ts";
import { type Grid, sweepPrograms } from "../run/sweep.ts";
import { InputError } from "../system/errors.ts";
import { filterCases } from "../task/cases.ts";
import { withTask } from "./open.ts";
import type { TryOptions } from "./try.ts";

/** As `tryProgram`, with every combination of the values in `sweep`. `comparison` ranks and tests the combinations. */
export function trySweep(given: string, name: string, options: TryOptions & { sweep: Grid }) {
  const { family, case: ids, include, params, holdout, ...rest } = options;
  return withTask(given, rest, async (open) => {
    const part = holdout ? "holdout" : "search";
    const { programs, swept } = sweepPrograms([findProgram(open.task, name, { include, params })], options.sweep);
    if (!swept) throw new InputError("a sweep needs a setting with several values");
    const chosen = filterCases(validationCases(open, part, options.onNotice), { families: family, cases: ids });
    const runs = await runPrograms(open, programs, chosen, options);
    const [cases, own] = [await withFacts(open, chosen), runs.slice(0, programs.length)];
    const task = {
      ...open.task,
      title: `${open.task.title}, validation cases (the ${part} part) made from ${originOf(open.task)}`,
    };
    return {
      task: task.id,
      part,
      results: own.map((run) => summariseRun(task, cases, run, runs)),
      sweep: swept,
      comparison: compareRuns({ task, cases, everyone: own, references: runs }, own, cases),
    };
  });
}
