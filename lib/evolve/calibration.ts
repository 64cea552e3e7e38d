// How well an objective orders programs, by the labels of a task that can spare them.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { sampleCorrelation } from "simple-statistics";
import { meanOf } from "../ranking/aggregation.ts";
import type { RunSummary } from "../ranking/run-summary.ts";
import { midRanks } from "../ranking/stats/ranks.ts";
import { type Program, readProgram } from "../sandbox/program.ts";
import { groupBy, recordOf } from "../system/group.ts";
import { packageRoot } from "../system/paths.ts";
import { packagedPrograms } from "../task/programs.ts";
import type { Validated } from "./objective.ts";

type Figure = number | null | undefined;

/** A kind's packaged programs, and the plain ones of its panel. Those share the files whose names begin with `_`. */
export function panelOf(kind: string): Program[] {
  const folder = join(packageRoot, "tasks", kind, "panel");
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".py")) : [];
  const paths = (shared: boolean) =>
    names.filter((name) => name.startsWith("_") === shared).map((name) => join(folder, name));
  return [
    ...[...packagedPrograms(kind).values()].map((path) => readProgram(path)),
    ...paths(false).map((path) => ({ ...readProgram(path, { include: paths(true) }), packaged: true })),
  ];
}

/**
 * Spearman's rank correlation, over the pairs that have both figures. Null with fewer than three, or with no order.
 *
 * @example spearman([[1, 10], [2, 30], [3, 20]]) // 0.5
 */
export function spearman(pairs: [Figure, Figure][]): number | null {
  const whole = pairs.filter((pair) => pair.every(Number.isFinite)) as number[][];
  if (whole.length < 3) return null;
  const [a, b] = [0, 1].map((side) => [...midRanks(Float64Array.from(whole, (pair) => pair[side])).ranks]);
  const correlation = sampleCorrelation(a, b);
  return Number.isFinite(correlation) ? correlation : null;
}

/** For groupings of the user's own: each labelled case's figure, beside the mean of the validation cases made from it. */
function byCase({ cases, metric }: Validated, labelled: RunSummary) {
  const made = groupBy(Object.values(cases), ({ digest }) => digest);
  return recordOf(Object.keys(labelled.cases), (id) => {
    const { digest, metrics } = labelled.cases[id];
    const own = (made.get(digest) ?? []).flatMap((each) => each.metrics[metric] ?? []);
    return { objective: own.length > 0 ? meanOf(own) : null, labelled: metrics[metric] };
  });
}

export type Calibration = ReturnType<typeof calibrationOf>;

/** From each program's figures on the objective and on the labelled cases. */
export function calibrationOf(results: { objective: Validated; labelled: RunSummary }[]) {
  const [{ objective: first, labelled: real }] = results;
  const { task, metric, better, madeFrom } = first;
  const over = (own: (each: Validated) => Figure, theirs: (each: RunSummary) => Figure) =>
    spearman(results.map(({ objective, labelled }) => [own(objective), theirs(labelled)]));
  const count = ({ cases }: RunSummary, key: "family" | "group", name: string) =>
    Object.values(cases).filter((each) => each[key] === name).length;
  const families = Object.keys(real.families)
    .filter((family) => family in first.families)
    .map((family) => {
      const figure = (each: RunSummary) => each.families[family][metric];
      return { family, cases: count(real, "family", family), spearman: over(figure, figure) };
    });
  const defined = families.flatMap((each) => each.spearman ?? []);
  // A type's figure is the metric's own, and skill may run the other way.
  const plain = ({ overall, families: all }: RunSummary) =>
    first.aggregate === "skill"
      ? meanOf(Object.values(all).map((scores) => scores[metric] ?? Number.NaN))
      : overall[metric];
  return {
    ...{ task, metric, better, madeFrom },
    cases: { objective: Object.keys(first.cases).length, labelled: Object.keys(real.cases).length },
    spearman: over(
      ({ score }) => score,
      ({ overall }) => overall[metric],
    ),
    withinFamilies: defined.length > 0 ? meanOf(defined) : null,
    families,
    types: Object.keys(first.groups).map((type) => ({
      type,
      cases: count(first, "group", type),
      spearman: over(({ groups }) => groups[type][metric], plain),
    })),
    programs: results.map(({ objective, labelled }) => ({
      program: objective.program,
      objective: objective.score,
      labelled: labelled.overall[metric],
      byCase: byCase(objective, labelled),
    })),
  };
}
