import type { Case } from "../kinds/kind.ts";
import type { Metric, Scores } from "../metrics/metric.ts";
import { familiesOf } from "../task/cases.ts";
import type { Task } from "../task/task.ts";

/** Error ratios are held within a factor of 100, so that one perfect or hopeless family cannot decide the skill. */
const WIDEST_RATIO = 100;

export interface Summary {
  overall: Scores;
  families: Record<string, Scores>;
}

/** A case's figures by its id. A metric that is null is undefined there; one that is absent was never obtained. */
export type ScoresOf = (id: string) => Scores | undefined;

/** Null is undefined by the data; undefined was never obtained. */
export type Figure = number | null | undefined;

type Rules = Pick<Task, "aggregate" | "metrics" | "kind" | "protocol">;

/** The positions of each family's cases, in the order of the families' names. */
export function familyMembers(cases: Pick<Case, "family">[]): Map<string, number[]> {
  const members = new Map(familiesOf(cases).map((family) => [family, [] as number[]]));
  for (const [at, { family }] of cases.entries()) members.get(family)?.push(at);
  return members;
}

/** The groups whose means make the overall figure: the families, or all the cases as one. */
export function groupsOf({ aggregate }: Pick<Task, "aggregate">, cases: Pick<Case, "family">[]): number[][] {
  return aggregate === "cases" ? [[...cases.keys()]] : [...familyMembers(cases).values()];
}

/** The overall figure from the means of the groups, and for skill those of the reference. */
export function overallOf(
  { aggregate }: Pick<Task, "aggregate">,
  metric: Metric,
  means: Figure[],
  reference: Figure[],
): number | null {
  return aggregate === "skill" ? skill(metric, means, reference) : (mean(means) ?? null);
}

/**
 * Family means and the overall figure, by the task's aggregation. A mean skips undefined cases, as the conventions do,
 * and is null if a case has no figure at all. Skill needs the reference baseline's figures.
 */
export function summarise(
  task: Rules,
  cases: Pick<Case, "id" | "family">[],
  scoresOf: ScoresOf,
  reference?: ScoresOf,
): Summary {
  const mostUndefined = task.kind.mostUndefined?.(task.protocol) ?? 1;
  const members = [...familyMembers(cases)];
  const groups = groupsOf(task, cases);
  const [own, others] = [scoresOf, reference].map((of) => (of ? cases.map(({ id }) => of(id)) : []));
  const overall: Scores = {};
  const families = Object.fromEntries(members.map(([family]): [string, Scores] => [family, {}]));
  for (const metric of task.metrics) {
    const meanOf = (scores: (Scores | undefined)[], group: number[]) =>
      mean(
        group.map((at) => scores[at]?.[metric.id]),
        mostUndefined,
      );
    for (const [family, group] of members) families[family][metric.id] = meanOf(own, group) ?? null;
    const meansOf = (scores: (Scores | undefined)[]) => groups.map((group) => meanOf(scores, group));
    overall[metric.id] = overallOf(task, metric, meansOf(own), reference ? meansOf(others) : []);
  }
  return { overall, families };
}

/** Skips nulls, unless they are more than the share `mostUndefined`. */
export function mean(values: Figure[], mostUndefined = 1): Figure {
  let sum = 0;
  let defined = 0;
  for (const value of values) {
    if (value === undefined) return undefined;
    if (value === null) continue;
    sum += value;
    defined++;
  }
  return defined === 0 || values.length - defined > mostUndefined * values.length ? null : sum / defined;
}

/**
 * One minus the geometric mean of the error ratios against the reference: 0 is as good as that, and 1 is perfect.
 * Where higher is better, the error is the distance from the best value.
 */
export function skill(metric: Metric, values: Figure[], reference: Figure[]): number | null {
  const error = (value: number) => (metric.better === "lower" ? value : metric.range[1] - value);
  const logs = values.map((value, at) => {
    const against = reference[at];
    if (value === undefined || against === undefined) return undefined;
    if (value === null || against === null) return null;
    const ratio = value === against ? 1 : error(value) / error(against);
    return Math.log(Math.min(WIDEST_RATIO, Math.max(1 / WIDEST_RATIO, ratio)));
  });
  const average = mean(logs);
  return typeof average === "number" ? 1 - Math.exp(average) : null;
}

/** Which way the overall figure is better. A skill always rises. */
export function overallBetter({ aggregate }: Pick<Task, "aggregate">, metric: Metric): Metric["better"] {
  return aggregate === "skill" ? "higher" : metric.better;
}

/** The task's aggregation in words. */
export function describeAggregate({ aggregate, reference }: Pick<Task, "aggregate" | "reference">): string {
  if (aggregate === "skill") return `skill against ${reference} (0 is as good, 1 is perfect)`;
  return aggregate === "cases" ? "the mean over cases" : "the mean of family means";
}
