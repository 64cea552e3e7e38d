// Any kind, with the metrics that a task declares beside its own.
import type { Metric, Scores } from "../../metrics/metric.ts";
import { InvalidOutput } from "../contract.ts";
import { type Kind, offeredMetrics } from "../kind.ts";
import type { Code } from "./code.ts";
import { docstringOf, snakeCase } from "./docstrings.ts";
import { blameTask, isUndefined, measure, rangeOf } from "./measure.ts";
import type { Declared, DeclaredMetric } from "./spec.ts";

function metricOf(declared: DeclaredMetric, { sources }: Declared): Metric {
  const { id, title = id, better, file } = declared;
  const summary = docstringOf(file, Object.values(sources[file])[0], snakeCase(id)) ?? "The task's own metric.";
  return { id, title, summary, better, range: rangeOf(declared), version: 1, conventions: [] };
}

/** Without `code` the kind can be described and its results ranked, but it scores nothing. */
export function withMetrics(kind: Kind, declared: Declared, code?: Code): Kind {
  const added = declared.metrics.map((each) => metricOf(each, declared));
  const described: Kind = {
    ...kind,
    metrics: [...kind.metrics, ...added],
    metricsOf: (protocol) => [...offeredMetrics(kind, protocol), ...added],
    score: undefined,
  };
  if (!code) return described;
  return {
    ...described,
    codeDigest: code.digest,
    async undefinedMetrics(data, protocol) {
      const sides = await kind.compare(data, protocol);
      const ids = [...((await kind.undefinedMetrics?.(data, protocol)) ?? [])];
      for (const metric of declared.metrics) if (await isUndefined(code, metric, sides)) ids.push(metric.id);
      return ids;
    },
    async score(data, prediction, protocol, ids) {
      const own = declared.metrics.filter(({ id }) => ids.includes(id));
      const packaged = ids.filter((id) => !own.some((metric) => metric.id === id));
      const scored = packaged.length > 0 ? await kind.score?.(data, prediction, protocol, packaged) : undefined;
      const sides = await kind.compare(data, protocol);
      const [values, problems]: [Scores, string[]] = [{}, []];
      for (const metric of own) {
        const measured = await measure(code, metric, sides, sides.output(prediction));
        values[metric.id] = "value" in measured ? measured.value : null;
        if ("value" in measured) continue;
        await blameTask(code, metric, sides);
        problems.push(`${metric.id} ${measured.problem}`);
      }
      const message =
        problems.length > 0 ? `returned for {case} an output on which ${problems.join(", and ")}` : undefined;
      if (problems.length === ids.length) throw new InvalidOutput(message);
      return { ...scored, metrics: { ...scored?.metrics, ...values }, message: message ?? scored?.message };
    },
  };
}
