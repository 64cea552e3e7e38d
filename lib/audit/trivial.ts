import type { Case } from "../kinds/kind.ts";
import { overallBetter } from "../ranking/aggregation.ts";
import { rankBoard, rowIds } from "../ranking/board.ts";
import type { Coverage } from "../ranking/coverage.ts";
import type { Row } from "../ranking/standings.ts";
import { loadCase } from "../run/case-data.ts";
import { type OpenTask, withFacts } from "../run/open-task.ts";
import { type CaseResult, caseResult, newResults, type Results } from "../run/results.ts";
import { type RunOptions, runPrograms } from "../run/run-program.ts";
import { scoreCase } from "../run/score-case.ts";
import { groupBy, recordOf } from "../system/group.ts";
import type { Task } from "../task/task.ts";

/** A trivial prediction's figure, and the published methods that it is better than. */
export interface Contest {
  value: number | null;
  /** How many published methods have a figure that compares. */
  rivals: number;
  beats: string[];
}

export interface TrivialAudit {
  task: string;
  coverage: Coverage;
  aggregate: Task["aggregate"];
  metrics: string[];
  /** Contests are by metric, and by family and metric. */
  predictions: { name: string; overall: Record<string, Contest>; families: Record<string, Record<string, Contest>> }[];
  /** Why some published figures compare only roughly, or not at all. */
  caveats: string[];
}

/** Scores the predictions that take no skill, and places them among the published methods by a board's rules. */
export async function auditTrivial(
  open: OpenTask,
  present: Case[],
  everyone: Results[],
  options: RunOptions,
): Promise<TrivialAudit> {
  const { task, all } = open;
  const cases = await withFacts(open, present);
  const trivial = await scoreTrivial(task, cases);
  const published = everyone.filter(({ evidence }) => evidence !== "run");
  const references = await runPrograms(open, [], cases, options);
  const leaderboard = { task, cases: all, everyone: [...trivial, ...published], references };
  const { rows, coverage } = rankBoard(leaderboard, { id: "audit", title: task.title, cases });
  const ids = rowIds(trivial);
  const others = rows.filter(({ id }) => !ids.includes(id));
  const contests = (own: Row, family?: string) =>
    Object.fromEntries(
      task.metrics.map((metric): [string, Contest] => {
        const figureOf = (row: Row) => (family === undefined ? row.overall : row.families[family])?.[metric.id] ?? null;
        const higher = (family === undefined ? overallBetter(task, metric) : metric.better) === "higher";
        const [value, field] = [figureOf(own), others.filter((row) => figureOf(row) !== null)];
        const beaten = field.filter(
          (row) => value !== null && (higher ? 1 : -1) * (value - (figureOf(row) as number)) > 0,
        );
        return [metric.id, { value, rivals: field.length, beats: beaten.map(({ name }) => name) }];
      }),
    );
  const predictions = trivial.map(({ name }, at) => {
    const own = rows.find(({ id }) => id === ids[at]) as Row;
    return {
      name,
      overall: contests(own),
      families: recordOf(Object.keys(own.families), (family) => contests(own, family)),
    };
  });
  const quoted = new Set(published.flatMap(({ figures }) => figures.map(({ family }) => family)));
  const partly = Object.entries(coverage.families)
    .filter(([family, { have, of }]) => quoted.has(family) && have > 0 && have < of)
    .map(([family, { have, of }]) => `${have} of ${of} in ${family}`);
  const caveats = [
    ...cases.flatMap(({ caveat }) => caveat ?? []),
    ...(partly.length > 0
      ? [`Published figures cover whole families, and these cases are only ${partly.join(", ")}.`]
      : []),
    ...(coverage.have < coverage.of
      ? ["Published figures for the whole task are left out, since these cases are only part of it."]
      : []),
  ];
  const metrics = task.metrics.map(({ id }) => id);
  return { task: task.id, coverage, aggregate: task.aggregate, metrics, predictions, caveats: [...new Set(caveats)] };
}

async function scoreTrivial({ kind, protocol, metrics }: Task, cases: Case[]): Promise<Results[]> {
  const scored: [name: string, result: CaseResult][] = [];
  for (const source of cases) {
    const { data } = await loadCase(kind, source);
    for (const [name, prediction] of Object.entries((await kind.trivial?.(data, protocol)) ?? {}))
      scored.push([name, caseResult(source, (await scoreCase(kind, protocol, metrics, data, prediction)).metrics)]);
  }
  const byName = [...groupBy(scored, ([name]) => name)];
  return byName.map(([name, own]) => newResults(name, "reported", { cases: own.map(([, result]) => result) }));
}
