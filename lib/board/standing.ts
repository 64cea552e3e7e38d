import type { Case } from "../kinds/kind.ts";
import { higherIsBetter, type Summary, summarise } from "../run/aggregate.ts";
import type { ScoredRun } from "../run/run-task.ts";
import type { Task } from "../task/task.ts";
import type { Published } from "./published.ts";

export interface StandingRow extends Summary {
  name: string;
  evidence: "run" | "reported";
  /** Null when it has no overall figure on these cases. Ties share a rank. */
  rank: number | null;
}

/** The runs and the published methods, best first, each on exactly these cases. */
export function standingOn(task: Task, cases: Case[], runs: ScoredRun[], published: Published[]): StandingRow[] {
  const [metric] = task.metrics;
  const rows = [
    ...runs.map(({ program, overall, families }) => ({
      name: program.name,
      evidence: "run" as const,
      overall,
      families,
    })),
    ...published.map(({ name, cases: figures }) => ({
      name,
      evidence: "reported" as const,
      ...summarise(task, cases, (id) => figures.get(id)),
    })),
  ];
  const sign = higherIsBetter(task, metric) ? 1 : -1;
  const merit = ({ overall }: Summary) =>
    overall[metric.id] === null ? -Number.MAX_VALUE : sign * (overall[metric.id] as number);
  return rows
    .map((row) => ({
      ...row,
      rank: row.overall[metric.id] === null ? null : 1 + rows.filter((other) => merit(other) > merit(row)).length,
    }))
    .sort((a, b) => merit(b) - merit(a));
}
