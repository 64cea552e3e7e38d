import type { Kind } from "../../kinds/kind.ts";
import { KINDS } from "../../kinds/registry.ts";
import type { Metric } from "../../metrics/metric.ts";
import type { Standings } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { openingView } from "../view.ts";
import { boardPath, metricPath, type Page } from "./addresses.ts";

/** The part of an audit report that the pages show. */
export interface Audit {
  kinds: KindAudit[];
  tables: { findings: { kind: string; metrics: string[]; text: string }[] };
}

interface KindAudit {
  kind: string;
  conformance: {
    metric: string;
    convention: string;
    input: string | null;
    upstream: string[];
    vectors: number;
    largestError: number;
    passed: boolean;
  }[];
  properties: {
    metric: string;
    convention: string;
    input: string;
    property: string;
    promised: boolean;
    holds: boolean;
    cases: number;
    seen?: number[];
    largestChange?: number;
  }[];
  gaps: {
    metric: string;
    conventions: string[];
    vectors: number;
    median: number;
    largest: number;
    worst: { vector: string; values: number[] };
  }[];
}

/** The list of metrics, and a page for each. */
export function metricPages(all: Standings[], audit?: Audit): Page[] {
  const kinds = [...groupBy(all, ({ task }) => task.kind)].map(([id, tasks]) => {
    const kind = { id, title: tasks[0].task.kindTitle };
    const packaged = KINDS.find((each) => each.id === id)?.metrics ?? [];
    // A task's own metric is known only from its standings.
    const own = tasks
      .flatMap(({ metrics }) => metrics)
      .filter((metric) => !packaged.some((each) => each.id === metric.id))
      .map(
        ({ range = [], ...metric }): Metric => ({
          ...metric,
          range: [range[0] ?? -Infinity, range[1] ?? Infinity],
          conventions: [],
          version: 0,
        }),
      );
    const metrics = [...packaged, ...new Map(own.map((metric) => [metric.id, metric])).values()];
    return { ...kind, metrics: metrics.map((metric) => metricView(kind, metric, all, audit)) };
  });
  return [
    { path: "metrics/index.html", template: "metrics", content: { title: "Metrics", kinds } },
    ...kinds.flatMap(({ metrics }) => metrics.map((content) => ({ path: content.href, template: "metric", content }))),
  ];
}

const small = (value: number) => (value === 0 ? "0" : value < 0.001 ? value.toExponential(0) : figure(value));

function foundText(seen?: number[], largestChange = 0): string {
  if (!seen) return largestChange > 0 ? `moves by up to ${small(largestChange)}` : "does not move";
  const [least, most] = seen.map((value) => figure(value));
  return least === most ? `always ${least}` : `from ${least} to ${most}`;
}

function metricView(kind: Pick<Kind, "id" | "title">, metric: Metric, all: Standings[], report?: Audit) {
  const audit = report?.kinds.find((each) => each.kind === kind.id);
  const about = <Item extends { metric: string }>(items: Item[] = []) =>
    items.filter((item) => item.metric === metric.id);
  const gaps = about(audit?.gaps);
  const [least, most] = metric.range;
  return {
    ...metric,
    description: metric.summary,
    href: metricPath(kind.id, metric.id),
    kind: { id: kind.id, title: kind.title },
    range: Number.isFinite(most) ? `${least} to ${most}` : Number.isFinite(least) ? `${least} or more` : "unbounded",
    aliases: metric.aliases?.join(", "),
    conventions: metric.conventions.join(", "),
    differences: Object.entries(metric.differences ?? {}).map(([convention, text]) => ({ convention, text })),
    widestGap: gaps.some(({ largest }) => largest >= 0.001)
      ? small(Math.max(...gaps.map(({ largest }) => largest)))
      : undefined,
    gaps: gaps.map(({ conventions, vectors, median, largest, worst }) => ({
      between: conventions.join(" and "),
      vectors,
      median: small(median),
      largest: small(largest),
      worst: largest > 0 ? `${worst.vector}: ${worst.values.map((value) => figure(value)).join(" and ")}` : undefined,
    })),
    conformance: about(audit?.conformance).map((row) => ({
      ...row,
      upstream: row.upstream.join("; "),
      largestError: small(row.largestError),
    })),
    properties: about(audit?.properties).map(({ seen, largestChange, ...row }) => ({
      ...row,
      found: foundText(seen, largestChange),
    })),
    findings: report?.tables.findings.filter((each) => each.kind === kind.id && each.metrics.includes(metric.id)),
    tasks: all.flatMap((standings) => {
      const at = standings.task.kind === kind.id ? standings.metrics.findIndex(({ id }) => id === metric.id) : -1;
      if (at < 0) return [];
      return {
        title: standings.task.title,
        ranks: at === 0,
        skill: standings.task.aggregate === "skill",
        href: boardPath({ ...openingView(standings), metric: standings.metrics[at] }),
      };
    }),
  };
}
