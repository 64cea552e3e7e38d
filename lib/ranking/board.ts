// The one function that ranks.
import { folderOf } from "../entries/places.ts";
import type { KnownCase } from "../run/open-task.ts";
import type { Results } from "../run/results.ts";
import { groupBy, recordOf } from "../system/group.ts";
import { naturalOrder } from "../system/names.ts";
import type { Task } from "../task/task.ts";
import { overallBetter, type Scope, scopeOf } from "./aggregation.ts";
import { copiesAmong } from "./copies.ts";
import { coverageOf } from "./coverage.ts";
import { estimatesOf } from "./estimates.ts";
import { rowOn } from "./row.ts";
import { type Board, byRank, type Caveat, type Row } from "./standings.ts";
import { addStatistics } from "./statistics.ts";
import { placesOf } from "./stats/ranks.ts";
import { type PerCase, referenceOn } from "./validity.ts";

const COPIES = "Some cases are identical but count as independent, so intervals and p-values are too small";

/** All that a task's standings are computed from. */
export interface Leaderboard {
  task: Task;
  /** All the task's cases. Where those cannot be listed, `unit` says that each stands for a family. */
  cases: KnownCase[];
  unit?: Board["coverage"]["unit"];
  everyone: Results[];
  /** Where to look for the reference of skill, if not among `everyone`. */
  references?: Results[];
  /** Where `everyone` is a choice: from how many methods. */
  chosenFrom?: number;
}

export type BoardCases = Pick<Board, "id" | "title" | "shared" | "without"> & { cases: KnownCase[] };

/** The id of each one's row. No entry's folder begins with an underscore. */
export function rowIds(everyone: Results[]): string[] {
  const taken = new Set<string>();
  return everyone.map(({ name, entry }) => {
    let id = entry?.folder ?? `_${folderOf(name)}`;
    while (taken.has(id.toLowerCase())) id = `_${id}`;
    taken.add(id.toLowerCase());
    return id;
  });
}

/** Everyone's figures, ranks and medals on exactly these cases, and with `statistics` their intervals and tests. */
export function rankBoard(
  leaderboard: Leaderboard,
  { cases, ...head }: BoardCases,
  { statistics = false } = {},
): Board {
  const { task, unit = "cases", everyone, references = everyone } = leaderboard;
  const scope = scopeOf(task, cases, referenceOn(task, cases, references));
  const coverage = { ...coverageOf(leaderboard.cases, cases), unit };
  const made = rowIds(everyone)
    .map((id, at) => ({ results: everyone[at], ...rowOn(scope, coverage, id, everyone[at]) }))
    .sort((a, b) => naturalOrder(a.results.name, b.results.name));
  const curve = statistics && unit === "cases" ? task.kind.curve?.(cases) : undefined;
  for (const { row, results } of made) if (row && curve) row.estimates = estimatesOf(scope, curve, results);
  const resultsOf = new Map(made.flatMap(({ row, cases }) => (row ? [[row, cases] as const] : [])));
  const rows = [...resultsOf.keys()];
  award(scope, rows);
  const machines = groupBy(
    rows.filter(({ seconds }) => seconds !== undefined),
    ({ hardware }) => hardware,
  );
  const [{ id, better }] = task.metrics;
  const comparisons = statistics ? addStatistics(scope, resultsOf) : {};
  // Among the unranked, the one whose figure is sure to be highest comes first.
  const assured = ({ bounds }: Row) =>
    bounds?.[id] && (overallBetter(task, { better }) === "higher" ? -bounds[id][0] : bounds[id][1]);
  const meanRank = (row: Row) => (row.rank ? 0 : row.statistics[id]?.meanRank);
  return {
    ...head,
    coverage,
    chosenFrom: leaderboard.chosenFrom,
    caveats: caveatsOf(scope, [...resultsOf.values()]),
    hardware: [...machines].sort(([, a], [, b]) => b.length - a.length)[0]?.[0],
    rows: rows.sort(
      (a, b) => byRank(a.rank, b.rank) || byRank(assured(a), assured(b)) || byRank(meanRank(a), meanRank(b)),
    ),
    apart: made.flatMap(({ apart }) => apart),
    comparisons,
    curve,
  };
}

function award({ task, columns }: Scope, rows: Row[]): void {
  const competes = (row: Row, id: string) => Object.values(row.families).some((scores) => id in scores);
  const field = rows.filter((row) => competes(row, task.metrics[0].id));
  const placed = (figureOf: (row: Row) => number | null | undefined, better: "higher" | "lower") =>
    placesOf(rows.map(figureOf), better).flatMap((place, at) => (place ? { row: rows[at], place } : []));
  for (const metric of task.metrics) {
    const { id } = metric;
    for (const { row, place } of placed(({ overall }) => overall[id], overallBetter(task, metric))) {
      row.statistics[id].rank = place;
      if (metric === task.metrics[0]) row.rank = place;
    }
    // A medal won where most of the field has no figure would swell the total.
    const counts = 2 * field.filter((row) => competes(row, id)).length >= field.length;
    for (const family of columns[id].families.keys()) {
      for (const { row, place } of placed(({ families }) => families[family]?.[id], metric.better)) {
        row.places[family] = { ...row.places[family], [id]: place };
        if (place <= 3) row.statistics[id].medals[place - 1]++;
        if (place <= 3 && counts) row.medals[place - 1]++;
      }
    }
  }
}

/** What is to be said of the cases themselves, with the cases that share a text listed once. */
function caveatsOf({ task, cases }: Scope, everyone: PerCase[]): Caveat[] {
  type Remark = { text: string; family: string; id?: string; metric?: string };
  const copies = new Set(copiesAmong(cases).flat());
  const remarks = cases.flatMap(({ id, family, undefinedMetrics }, at): Remark[] => [
    ...(copies.has(cases[at]) ? [{ text: COPIES, family, id, metric: task.metrics[0].id }] : []),
    ...everyone.flatMap(({ [at]: result }) => [
      ...(result?.caveat ? [{ text: result.caveat.replace(`${family}: `, ""), family }] : []),
      ...(result?.notes ?? []).map((text) => ({ text, family, id })),
    ]),
    ...task.metrics.flatMap(({ id: metric, title }) =>
      undefinedMetrics?.includes(metric)
        ? { text: `${title} is undefined, and no mean counts it`, family, id, metric }
        : [],
    ),
  ]);
  return [...groupBy(remarks, ({ text }) => text)].map(([text, alike]) => {
    const families = groupBy(alike, ({ family }) => family);
    const idsIn = (family: string) => [...new Set(families.get(family)?.flatMap(({ id }) => id ?? []))];
    return { text, where: recordOf(families.keys(), idsIn), metric: alike[0].metric };
  });
}
