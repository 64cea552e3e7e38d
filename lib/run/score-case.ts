import type { Arrays } from "../data/arrays.ts";
import type { Kind } from "../kinds/kind.ts";
import { type Metric, mergeTally, reduceTally, type Scores, worstValue } from "../metrics/metric.ts";
import { type CaseResult, hitLimit, MOST_BLOCKS, type Status } from "./results.ts";

type CaseScores = Pick<CaseResult, "metrics" | "tallies" | "notes" | "message">;

/** The figures of a checked prediction. */
export function scoreCase(
  kind: Kind,
  protocol: unknown,
  metrics: Metric[],
  data: Arrays,
  prediction: Arrays,
): CaseScores {
  const ids = metrics.map(({ id }) => id);
  const { metrics: values, ...remarks } = kind.score(data, prediction, protocol, ids);
  const scores: CaseScores = { metrics: {}, ...remarks };
  for (const metric of metrics) {
    const value = values[metric.id];
    const isTally = typeof value === "object" && value !== null;
    const reduced = isTally ? reduceTally(metric, value) : value;
    scores.metrics[metric.id] = Number.isFinite(reduced) ? reduced : null;
    if (isTally && value.sums.length > 1 && Number.isFinite(reduced ?? 0))
      scores.tallies = { ...scores.tallies, [metric.id]: mergeTally(value, MOST_BLOCKS) };
  }
  return scores;
}

/** A program's own fault takes the worst value, where there is one. A limit says nothing of how good it is. */
export function failedScores(status: Status, metrics: Metric[]): Scores {
  if (hitLimit({ status })) return {};
  return Object.fromEntries(
    metrics.map((metric) => [metric.id, worstValue(metric)]).filter(([, worst]) => worst !== null),
  );
}
