import type { Arrays } from "../data/arrays.ts";
import type { Kind } from "../kinds/kind.ts";
import { type Metric, mergeTally, reduceTally, type Scores, worstValue } from "../metrics/metric.ts";
import { type CaseResult, type CaseStatus, MOST_BLOCKS } from "./results.ts";

type Figures = Pick<CaseResult, "metrics" | "tallies" | "notes">;

/** The figures of a checked prediction. */
export function scoreCase(kind: Kind, protocol: unknown, metrics: Metric[], data: Arrays, prediction: Arrays): Figures {
  const scored = kind.score(
    data,
    prediction,
    protocol,
    metrics.map(({ id }) => id),
  );
  const figures: Figures = { metrics: {}, notes: scored.notes };
  for (const metric of metrics) {
    const value = scored.metrics[metric.id];
    if (value === null || typeof value === "number") {
      figures.metrics[metric.id] = value;
      continue;
    }
    figures.metrics[metric.id] = reduceTally(metric, value);
    if (value.sums.length > 1) figures.tallies = { ...figures.tallies, [metric.id]: mergeTally(value, MOST_BLOCKS) };
  }
  return figures;
}

/** A program's own fault takes the worst value, where there is one. A limit says nothing of how good it is. */
export function failedScores(status: CaseStatus, metrics: Metric[]): Scores {
  if (status === "timeout" || status === "memory") return {};
  return Object.fromEntries(
    metrics.map((metric) => [metric.id, worstValue(metric)]).filter(([, worst]) => worst !== null),
  );
}
