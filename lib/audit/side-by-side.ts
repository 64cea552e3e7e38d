import { overallBetter, type Summary } from "../ranking/aggregation.ts";
import { byRank } from "../ranking/board.ts";
import { placesOf } from "../ranking/stats/ranks.ts";
import type { Task } from "../task/task.ts";

/** Best first under the first convention. Values and ranks have one item for each convention. */
export type Ranked = { program: string; values: (number | null)[]; ranks: (number | null)[] }[];

/** One metric of several programs under each convention that has it. */
export interface MetricByConvention {
  metric: string;
  conventions: string[];
  overall: Ranked;
  families: Record<string, Ranked>;
  /** Whether some convention ranks the programs overall otherwise than the first. */
  reordered: boolean;
}

/** `under` has a program's summary for each of the conventions. */
export function sideBySide(
  task: Task,
  names: string[],
  runs: { program: string; under: Summary[] }[],
): MetricByConvention[] {
  return task.metrics.map((metric) => {
    const { id } = metric;
    const kept = [...names.keys()].filter((at) => runs.some(({ under }) => under[at].overall[id] !== null));
    function ranked(figureOf: (summary: Summary) => number | null, better: "higher" | "lower"): Ranked {
      const values = kept.map((at) => runs.map(({ under }) => figureOf(under[at])));
      const ranks = values.map((column) => placesOf(column, better));
      return runs
        .map(({ program }, at) => ({
          program,
          values: values.map((column) => column[at]),
          ranks: ranks.map((column) => column[at]),
        }))
        .sort((a, b) => byRank(a.ranks[0], b.ranks[0]));
    }
    const overall = ranked((summary) => summary.overall[id], overallBetter(task, metric));
    const families = Object.keys(runs[0].under[0].families).map((family) => [
      family,
      ranked((summary) => summary.families[family][id], metric.better),
    ]);
    const reordered = overall.some(({ ranks }) => new Set(ranks).size > 1);
    return {
      metric: id,
      conventions: kept.map((at) => names[at]),
      overall,
      families: Object.fromEntries(families),
      reordered,
    };
  });
}
