import { quotedRow } from "../entries/import/quoted.ts";
import type { Case } from "../kinds/kind.ts";
import type { Scores } from "../metrics/metric.ts";
import { overallBetter } from "../ranking/aggregation.ts";
import { placeOn } from "../ranking/board.ts";
import { type Contender, fromQuoted } from "../ranking/contender.ts";
import type { Row } from "../ranking/standings.ts";
import { loadCase } from "../run/case-data.ts";
import type { Coverage } from "../run/coverage.ts";
import type { Pool } from "../run/pool.ts";
import { findProgram } from "../run/programs.ts";
import { inspectCases, type RunOptions, runProgram } from "../run/run-program.ts";
import { scoreCase } from "../run/score-case.ts";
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
  pool: Pool,
  { task, all, cases }: { task: Task; all: Case[]; cases: Case[] },
  rivals: Contender[],
  options: RunOptions = {},
): Promise<TrivialAudit> {
  const contender = (name: string, scoresOf: (id: string) => Scores | undefined) => ({
    ...fromQuoted({
      name,
      sources: [],
      notes: [],
      figures: [],
      rows: cases.map(({ id, family }) => quotedRow(id, family, scoresOf(id))),
    }),
    // No stored row's id has a space.
    id: `trivial ${name}`,
  });
  const trivial = [...(await scoreTrivial(pool, task, cases, options))].map(([name, scores]) =>
    contender(name, (id) => scores.get(id)),
  );
  const against =
    task.aggregate === "skill" &&
    (await runProgram(pool, task, findProgram(task, task.reference as string), cases, options));
  const reference = contender("reference", (id) => (against ? against.results.get(id)?.[0].metrics : undefined));
  const published = rivals.filter(({ evidence }) => evidence !== "run");
  const { board } = placeOn(
    task,
    all,
    { id: "audit", title: task.title, cases },
    [...trivial, ...published],
    reference,
  );
  const others = board.rows.filter(({ id }) => !trivial.some((each) => each.id === id));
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
  const predictions = trivial.map(({ id, name }) => {
    const own = board.rows.find((row) => row.id === id) as Row;
    const families = Object.keys(own.families).map((family) => [family, contests(own, family)]);
    return { name, overall: contests(own), families: Object.fromEntries(families) };
  });
  const { coverage } = board;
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

/** By prediction, then by case. */
async function scoreTrivial(pool: Pool, task: Task, cases: Case[], { onProgress }: RunOptions) {
  const { kind, protocol, metrics } = task;
  // Parsing is the slow part, and this does it on every core.
  await inspectCases(
    pool,
    task,
    cases.filter(({ files }) => files.length > 0),
    onProgress,
  );
  const scores = new Map<string, Map<string, Scores>>();
  for (const source of cases) {
    const { data } = await loadCase(kind, source);
    for (const [name, prediction] of Object.entries(kind.trivial(data, protocol))) {
      const figures = scoreCase(kind, protocol, metrics, data, prediction).metrics;
      scores.set(name, (scores.get(name) ?? new Map()).set(source.id, figures));
    }
  }
  return scores;
}
