// From the figures of cases to those of families and of the whole. NaN stands for a figure that is lacking.
import type { Metric, Scores } from "../metrics/metric.ts";
import type { KnownCase } from "../run/open-task.ts";
import { groupBy, recordOf } from "../system/group.ts";
import { familiesOf } from "../task/cases.ts";
import type { Task } from "../task/task.ts";
import type { PerCase } from "./validity.ts";

/** Error ratios are held within a factor of 100, so that one perfect or hopeless family cannot decide the skill. */
const WIDEST_RATIO = 100;

export interface Summary {
  overall: Scores;
  families: Record<string, Scores>;
}

/** The cases that a table is over, and for skill the reference's results on them. */
export interface Scope {
  task: Task;
  cases: KnownCase[];
  families: string[];
  reference: PerCase;
  /** By metric, the positions of the cases that every mean is over: in each family, and in each group that is averaged. */
  columns: Record<string, { families: Map<string, number[]>; groups: number[][] }>;
}

export function scopeOf(task: Task, cases: KnownCase[], reference: PerCase): Scope {
  const mostUndefined = task.kind.mostUndefined?.(task.protocol) ?? 1;
  const members = groupBy(cases.keys(), (at) => cases[at].family);
  const [ids, names] = [task.metrics.map(({ id }) => id), familiesOf(cases)];
  const columns = recordOf(ids, (id) => {
    const defined = (group: number[] = []) => {
      const kept = group.filter((at) => !cases[at].undefinedMetrics?.includes(id));
      return group.length - kept.length > mostUndefined * group.length ? [] : kept;
    };
    const families = new Map(names.map((family) => [family, defined(members.get(family))]));
    const groups = task.aggregate === "cases" ? [defined([...cases.keys()])] : [...families.values()];
    return { families, groups: groups.filter(({ length }) => length > 0) };
  });
  return { task, cases, families: names, reference, columns };
}

/** Family means and the overall figure, by the task's aggregation. Each is null unless all of its cases have a figure. */
export function summarise(scope: Scope, figureAt: (at: number, metric: Metric) => number | null | undefined): Summary {
  const { task, reference, columns } = scope;
  const summary: Summary = { overall: {}, families: recordOf(scope.families, () => ({})) };
  const orNull = (value: number) => (Number.isFinite(value) ? value : null);
  for (const metric of task.metrics) {
    const { families, groups } = columns[metric.id];
    const own = (group: number[]) => meanOver(group, (at) => figureAt(at, metric));
    const others = (group: number[]) => meanOver(group, (at) => reference[at]?.metrics[metric.id]);
    for (const [family, group] of families) summary.families[family][metric.id] = orNull(own(group));
    const against = task.aggregate === "skill" ? groups.map(others) : [];
    summary.overall[metric.id] = orNull(overallOf(task, metric, groups.map(own), against));
  }
  return summary;
}

export const summaryOf = (scope: Scope, results: PerCase): Summary =>
  summarise(scope, (at, { id }) => results[at]?.metrics[id]);

/** It stops at the first lacking figure, since most published methods have only one of a task's metrics. */
function meanOver(positions: number[], figureAt: (at: number) => number | null | undefined): number {
  let sum = 0;
  for (let each = 0; each < positions.length && !Number.isNaN(sum); each++)
    sum += figureAt(positions[each]) ?? Number.NaN;
  return sum / positions.length;
}

export const meanOf = (values: number[]): number => values.reduce((a, b) => a + b, 0) / values.length;

/**
 * The overall figure from the means of the groups. Skill is one minus the geometric mean of their error ratios against
 * the reference: 0 is as good as that, and 1 is perfect. Where higher is better, the error is the distance from the best.
 */
export function overallOf({ aggregate }: Task, metric: Metric, means: number[], reference: number[]): number {
  if (aggregate !== "skill") return meanOf(means);
  const error = (value: number) => (metric.better === "lower" ? value : metric.range[1] - value);
  const ratios = means.map((value, at) => (value === reference[at] ? 1 : error(value) / error(reference[at])));
  return (
    1 - Math.exp(meanOf(ratios.map((ratio) => Math.log(Math.min(WIDEST_RATIO, Math.max(1 / WIDEST_RATIO, ratio))))))
  );
}

/** Which way the overall figure is better. A skill always rises. */
export function overallBetter(
  { aggregate }: Pick<Task, "aggregate">,
  metric: Pick<Metric, "better">,
): Metric["better"] {
  return aggregate === "skill" ? "higher" : metric.better;
}
