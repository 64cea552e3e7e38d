import type { Kind } from "../kinds/kind.ts";
import { KINDS } from "../kinds/registry.ts";
import { type Conformance, conformanceOf } from "./conformance.ts";
import { type ConventionGap, conventionGaps } from "./convention-gaps.ts";
import { type Property, propertiesOf, variantsOf } from "./properties.ts";
import { generated, isProbed, type ProbedSuite, suitesOf } from "./subjects.ts";

const PROPERTY_CASES = 40;

export type OwnProperty = Property & { metric: string; convention: string; input: string };

/** The audit of one kind's metrics, as plain data. */
export interface KindAudit {
  kind: string;
  title: string;
  /** Every vector is met, every metric has some, and every promised property holds. */
  passed: boolean;
  conformance: Conformance[];
  properties: OwnProperty[];
  gaps: ConventionGap[];
}

/** Audits Podium's own metrics, or only these. It needs no dataset, Python or sandbox. */
export async function auditKinds(kinds: Kind[] = KINDS, only?: string[]): Promise<KindAudit[]> {
  const chosen = ({ metric }: { metric: string }) => only?.includes(metric) ?? true;
  const audits: KindAudit[] = [];
  for (const kind of kinds) {
    const suites = await suitesOf(kind);
    const conformance = conformanceOf(kind, suites).filter(chosen);
    if (conformance.length === 0) continue;
    const properties = suites.flatMap((suite) => (isProbed(suite) ? ownProperties(kind, suite) : [])).filter(chosen);
    const gaps = kind.metrics.flatMap(({ id }) => {
      const usual = suites.find(({ id: input }) => conformance.some((row) => row.metric === id && row.input === input));
      return usual ? conventionGaps(usual, id) : [];
    });
    const passed = conformance.every((row) => row.passed) && properties.every((row) => row.holds || !row.promised);
    audits.push({ kind: kind.id, title: kind.title, passed, conformance, properties, gaps });
  }
  return audits;
}

function ownProperties(kind: Kind, suite: ProbedSuite): OwnProperty[] {
  const inputs = generated(suite, PROPERTY_CASES, 0);
  const variants = variantsOf(suite, inputs);
  return Object.entries(suite.conventions).flatMap(([convention, { metrics }]) => {
    const scored = variants.map(([property, changed]) => ({
      property,
      scores: changed.map((input) => suite.score(input, convention, metrics)),
    }));
    return kind.metrics
      .filter(({ id }) => metrics.includes(id))
      .flatMap((metric) => {
        const values = Object.fromEntries(
          scored.map(({ property, scores }) => [property, scores.map((all) => all[metric.id])]),
        );
        const found = propertiesOf(suite, metric, convention, { inputs, values }, suite.tolerance);
        return found.map((property) => ({ metric: metric.id, convention, input: suite.id, ...property }));
      });
  });
}
