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

type Rules = Pick<Task, "aggregate" | "metrics" | "kind" | "protocol">;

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
  const members = new Map(familiesOf(cases).map((family) => [family, [] as string[]]));
  for (const { id, family } of cases) members.get(family)?.push(id);
  const overall: Scores = {};
  const families = Object.fromEntries([...members.keys()].map((family): [string, Scores] => [family, {}]));
  for (const metric of task.metrics) {
    const meanOver = (ids: string[], of?: ScoresOf) =>
      mean(
        ids.map((id) => of?.(id)?.[metric.id]),
        mostUndefined,
      );
    const means = [...members].map(([family, ids]) => {
      const value = meanOver(ids, scoresOf);
      families[family][metric.id] = value ?? null;
      return value;
    });
    if (task.aggregate === "cases")
      overall[metric.id] =
        meanOver(
          cases.map(({ id }) => id),
          scoresOf,
        ) ?? null;
    else if (task.aggregate === "families") overall[metric.id] = mean(means, 1) ?? null;
    else
      overall[metric.id] = skill(
        metric,
        means,
        [...members.values()].map((ids) => meanOver(ids, reference)),
      );
  }
  return { overall, families };
}

type Figure = number | null | undefined;

function mean(values: Figure[], mostUndefined: number): Figure {
  if (values.includes(undefined)) return undefined;
  const defined = values.filter((value) => typeof value === "number");
  if (defined.length === 0 || values.length - defined.length > mostUndefined * values.length) return null;
  return defined.reduce((a, b) => a + b) / defined.length;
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
  const average = mean(logs, 1);
  return typeof average === "number" ? 1 - Math.exp(average) : null;
}

/** Whether a greater overall figure is the better one. Skill always is. */
export function higherIsBetter({ aggregate }: Pick<Task, "aggregate">, metric: Metric): boolean {
  return aggregate === "skill" || metric.better === "higher";
}
