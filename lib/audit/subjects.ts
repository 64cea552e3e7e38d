import { plainName } from "../data/table.ts";
import type { Probe, Suite } from "../kinds/auditor.ts";
import type { Kind } from "../kinds/kind.ts";
import { KINDS, kindNamed } from "../kinds/registry.ts";
import type { Metric } from "../metrics/metric.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { seeded } from "../system/random.ts";

export type ProbedSuite = Suite & { probe: Probe<unknown> };

export async function suitesOf(kind: Kind): Promise<Suite[]> {
  return (await kind.auditor?.())?.suites ?? [];
}

export function isProbed(suite: Suite): suite is ProbedSuite {
  return suite.probe !== undefined;
}

export function conventionsOf(suite: Suite, metric: string): string[] {
  return Object.keys(suite.conventions).filter((name) => suite.conventions[name].metrics.includes(metric));
}

export function kindsNamed(id?: string): Kind[] {
  return id === undefined ? KINDS : [kindNamed(id)];
}

/** The spellings of a metric's name, as `plainName` gives them. */
export function spellingsOf({ id, title, aliases = [] }: Metric): string[] {
  return [...new Set([id, title, ...aliases].map(plainName))];
}

/** The one kind that has this metric. */
export function findMetric(id: string, kinds: Kind[]): { kind: Kind; metric: Metric } {
  const all = kinds.flatMap((kind) => kind.metrics.map((metric) => ({ kind, metric })));
  const found = all.filter(({ metric }) => metric.id === id);
  if (found.length === 1) return found[0];
  if (found.length === 0)
    throw new InputError(unknownName("metric", id, [...new Set(all.map(({ metric }) => metric.id))]));
  throw new InputError(
    `"${id}" is a metric of ${found.map(({ kind }) => kind.id).join(" and of ")}; choose with --kind`,
  );
}

/** Sizes in turn: most are small, so that a disagreement starts near its smallest form. */
const SIZES = [4, 8, 12, 20, 30, 6, 16, 60, 120, 300];

export function generated({ probe }: ProbedSuite, count: number, seed: number): unknown[] {
  return Array.from({ length: count }, (_, at) => probe.generate(seeded(seed, at), SIZES[at % SIZES.length]));
}
