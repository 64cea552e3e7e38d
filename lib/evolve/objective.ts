import { sum } from "simple-statistics";
import type { Finder } from "../data/find/finder.ts";
import type { Case } from "../kinds/kind.ts";
import { type Summary, summarise } from "../ranking/aggregation.ts";
import type { Pool } from "../run/pool.ts";
import { runTask, type ScoredRun, type TaskRunOptions } from "../run/run-task.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { presentCases } from "../task/cases.ts";
import type { Task } from "../task/task.ts";

/** A search tunes on the first part. The second is made the same way from another seed, and shows overfitting. */
export type Part = "search" | "holdout";

const SEEDS: Record<Part, number> = { search: 70_001, holdout: 70_002 };

export interface Length {
  /** Those that are not blank. */
  lines: number;
  characters: number;
}

/** A program's figures on validation cases. */
export interface Validated extends ScoredRun {
  /** The overall figure of the task's first metric; null where a failure leaves it undefined. */
  score: number | null;
  /** Means by the cases' second grouping, such as the type of anomaly. */
  groups: Summary["families"];
  /** The program's own time, over all cases. */
  seconds: number;
  length: Length;
}

/** One part of the task's objective, made from those of its cases whose data is here. */
export function validationCases(task: Task, all: Case[], finder: Finder, part: Part): Case[] {
  const here = all.filter(({ absent }) => !absent);
  const cases = task.kind.validation.cases(here, task.objective, SEEDS[part], task.protocol);
  if (cases.length > 0) return cases;
  presentCases(all, finder); // says what to get, if missing data is the cause
  throw new InputError(`${task.id} has no data that validation cases can be made from`);
}

export function lengthOf(source: string): Length {
  return { lines: source.split("\n").filter((line) => line.trim()).length, characters: source.length };
}

export async function validate(
  pool: Pool,
  task: Task,
  program: Program,
  cases: Case[],
  options?: TaskRunOptions,
): Promise<Validated> {
  const [run] = await runTask(pool, task, [program], cases, options);
  const grouped = cases.flatMap(({ id, group }) => (group ? [{ id, family: group }] : []));
  return {
    ...run,
    score: run.overall[task.metrics[0].id],
    groups: summarise(task, grouped, (id) => run.cases.get(id)?.metrics).families,
    seconds: sum([...run.cases.values()].map(({ seconds }) => seconds)),
    length: lengthOf(Object.values(program.files).join("")),
  };
}
