import type { Arrays } from "../data/arrays.ts";
import { InvalidOutput } from "../kinds/contract.ts";
import type { Kind, Scored } from "../kinds/kind.ts";
import { type Metric, mergeTally, reduceTally, type Scores, worstValue } from "../metrics/metric.ts";
import { type CaseResult, hitLimit, MOST_BLOCKS, type Status } from "./results.ts";

type CaseScores = Pick<CaseResult, "status" | "metrics" | "tallies" | "estimate" | "notes" | "message">;

/** The figures of a checked prediction, or of a failure if no metric can use it. */
export async function scoreCase(
  kind: Kind,
  protocol: unknown,
  metrics: Metric[],
  data: Arrays,
  prediction: Arrays,
): Promise<CaseScores> {
  try {
    const ids = metrics.map(({ id }) => id);
    return reduced(metrics, (await kind.score?.(data, prediction, protocol, ids)) as Scored);
  } catch (error) {
    if (!(error instanceof InvalidOutput)) throw error;
    return { status: "invalid", metrics: failedScores("invalid", metrics), message: error.message };
  }
}

function reduced(metrics: Metric[], { metrics: values, ...remarks }: Scored): CaseScores {
  const scores: CaseScores = { status: "ok", metrics: {}, ...remarks };
  for (const metric of metrics) {
    const value = values[metric.id];
    const isTally = typeof value === "object" && value !== null;
    const figure = isTally ? reduceTally(metric, value) : value;
    scores.metrics[metric.id] = Number.isFinite(figure) ? figure : null;
    if (isTally && value.sums.length > 1 && Number.isFinite(figure ?? 0))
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
