import { calibrationOf, panelOf } from "../evolve/calibration.ts";
import { rankedOnly, validate, validationCases } from "../evolve/objective.ts";
import { summariseRun } from "../ranking/run-summary.ts";
import { withFacts } from "../run/open-task.ts";
import { choosePrograms } from "../run/programs.ts";
import { messageAbout } from "../run/results.ts";
import { type RunOptions, runPrograms } from "../run/run-program.ts";
import type { ProgramOptions } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { type CommonOptions, casesHere, withTask } from "./open.ts";

export type CalibrateOptions = CommonOptions &
  RunOptions &
  Pick<ProgramOptions, "include"> & {
    /** Adds the kind's panel to the programs that are named. With none named, it is all that runs. */
    panel?: boolean;
    holdout?: boolean;
  };

/**
 * Scores programs on a task's objective and on its labelled cases, and correlates the two orders. It reads the labels
 * of the chosen cases, and makes the objective from those cases alone.
 */
export function calibrate(given: string, names: string[] = [], options: CalibrateOptions = {}) {
  return withTask(given, options, async (whole) => {
    const open = rankedOnly(whole);
    const { include, panel = names.length === 0, holdout, onNotice } = options;
    const named = names.length > 0 ? choosePrograms(open.task, names, { include }) : [];
    const others = panel
      ? panelOf(open.task.kind.id).filter(({ name }) => !named.some((each) => each.name === name))
      : [];
    const programs = [...named, ...others];
    if (programs.length < 3) throw new InputError("an order needs at least three programs; name more, or add --panel");
    const chosen = casesHere(open, options);
    const target = { ...open, cases: validationCases({ ...open, all: chosen }, holdout ? "holdout" : "search") };
    const cases = await withFacts(open, chosen);
    const results = [];
    for (const program of programs) {
      const runs = await runPrograms(open, [program], chosen, options);
      const { tasks, failure } = await validate([target], program, options);
      const failed = failure ?? runs[0].cases.find(({ status }) => status !== "ok");
      // A failure takes the worst figure on both sides, which would pass for agreement.
      if (failed) onNotice?.(`left out: ${messageAbout(program.name, failed)?.split("\n")[0]}`);
      else results.push({ objective: tasks[0], labelled: summariseRun(open.task, cases, runs[0], runs) });
    }
    if (results.length < 3) throw new InputError("fewer than three of the programs work on every case");
    return calibrationOf(results);
  });
}
