// The tasks that a search is over, opened together.
import { asBegun } from "../evolve/folder.ts";
import { type Part, scoreName, type Target, validationCases } from "../evolve/objective.ts";
import type { OpenTask } from "../run/open-task.ts";
import { InputError } from "../system/errors.ts";
import { filterCases } from "../task/cases.ts";
import { type CommonOptions, withTask } from "./open.ts";

export interface TargetOptions extends CommonOptions {
  /** Further tasks of the same kind and metric. The score is then the mean of the tasks' scores. */
  also?: string[];
}

export function withTasks<Value>(given: string, options: TargetOptions, work: (tasks: OpenTask[]) => Promise<Value>) {
  // Families and cases are chosen among the validation cases.
  const { family, case: _, also = [], ...rest } = options;
  const opening = ([name, ...names]: string[], opened: OpenTask[]): Promise<Value> =>
    withTask(name, rest, (open) => {
      const [{ task: first }, { task }] = [opened[0] ?? open, open];
      const what = ({ kind }: typeof task) => kind.contract.name;
      if (opened.some((each) => each.task.file === task.file))
        throw new InputError(`the task ${task.id} is named twice`);
      if (what(task) !== what(first) || scoreName(task) !== scoreName(first))
        throw new InputError(
          `tasks that are searched together need one kind and one score, but ${first.id} ranks ${what(first)} by ${scoreName(first)}, and ${task.id} ${what(task)} by ${scoreName(task)}`,
        );
      return names.length > 0 ? opening(names, [...opened, open]) : work([...opened, open]);
    });
  if (also.length > 0 && (family?.length || options.case?.length))
    throw new InputError("--family and --case choose among one task's cases, so they do not go with --also");
  return opening([given, ...also], []);
}

/** One part of each task's objective, in the version that the run in `folder` began on. */
export function targetsOf(tasks: OpenTask[], part: Part, options: CommonOptions, folder?: string): Target[] {
  return tasks.map((open) => {
    const task = asBegun(open.task, folder, options.onNotice);
    const cases = validationCases({ ...open, task }, part, options.onNotice);
    return { task, pool: open.pool, cases: filterCases(cases, { families: options.family, cases: options.case }) };
  });
}
