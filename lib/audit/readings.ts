import type { Arrays } from "../data/arrays.ts";
import type { Finder } from "../data/find/finder.ts";
import type { Reading } from "../kinds/auditor.ts";
import type { Case } from "../kinds/kind.ts";
import type { Scores } from "../metrics/metric.ts";
import { summarise } from "../ranking/aggregation.ts";
import { loadCase } from "../run/case-data.ts";
import type { Pool } from "../run/pool.ts";
import { findProgram } from "../run/programs.ts";
import { type CaseResult, failureMessage } from "../run/results.ts";
import { runProgram } from "../run/run-program.ts";
import type { TaskRunOptions } from "../run/run-task.ts";
import { scoreCase } from "../run/score-case.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { listCases } from "../task/cases.ts";
import type { Task } from "../task/task.ts";
import { type MetricByConvention, sideBySide } from "./side-by-side.ts";

export interface ConventionsAudit {
  task: string;
  cases: number;
  aggregate: Task["aggregate"];
  /** Those under which the programs ran again, because they change the data. The rest score the same outputs. */
  rerun: string[];
  metrics: MetricByConvention[];
  /** A failed case counts as it does in `run`. */
  failures: string[];
}

/** Scores each program under every convention that the task's kind knows, and ranks them under each. */
export async function compareConventions(
  pool: Pool,
  { task, finder, cases }: { task: Task; finder: Finder; cases: Case[] },
  given: Program[],
  options: TaskRunOptions = {},
): Promise<ConventionsAudit> {
  const readings = Object.entries((await task.kind.auditor?.())?.readings(task.protocol) ?? {});
  if (readings.length < 2) throw new InputError(`${task.id} has only one convention`);
  const reference = task.aggregate === "skill" ? findProgram(task, task.reference as string) : undefined;
  const programs = reference && !given.some(({ name }) => name === reference.name) ? [...given, reference] : given;
  const failures = new Set<string>();
  /** By program, then convention, then case. */
  const scores = new Map(programs.map(({ name }) => [name, new Map<string, Map<string, Scores>>()]));
  for (const protocol of new Set(readings.map(([, each]) => each.protocol))) {
    const variant = protocol ? await underProtocol(task, protocol, finder, cases) : { task, cases };
    for (const program of programs) {
      const settings = { ...options, seeds: [0], keepPredictions: true, onProgress: options.progressOf?.(program) };
      const { results } = await runProgram(pool, variant.task, program, variant.cases, settings);
      const resultOf = ({ id }: Case) => (results.get(id) as CaseResult[])[0];
      for (const failed of variant.cases.filter((each) => resultOf(each).status !== "ok"))
        failures.add(`${failed.id}: ${failureMessage(program.name, failed.id, resultOf(failed))}`);
      for (const [name, reading] of readings.filter(([, each]) => each.protocol === protocol))
        scores.get(program.name)?.set(name, await rescore(variant.task, variant.cases, reading, resultOf));
    }
  }
  const figuresOf = (program: string, convention: string) => (id: string) =>
    scores.get(program)?.get(convention)?.get(id);
  const summaries = programs.map(({ name }) => ({
    program: name,
    under: readings.map(([each]) =>
      summarise(task, cases, figuresOf(name, each), reference && figuresOf(reference.name, each)),
    ),
  }));
  const metrics = sideBySide(
    task,
    readings.map(([name]) => name),
    summaries,
  );
  const rerun = readings.flatMap(([name, { protocol }]) => (protocol ? [name] : []));
  return { task: task.id, cases: cases.length, aggregate: task.aggregate, rerun, metrics, failures: [...failures] };
}

/** The same cases as another protocol reads them. Their values differ, so they go by a name that no lock pins. */
async function underProtocol(own: Task, protocol: unknown, finder: Finder, cases: Case[]) {
  const task = { ...own, protocol, fingerprint: `${own.fingerprint} ${JSON.stringify(protocol)}` };
  const ids = new Set(cases.map(({ id }) => id));
  const listed = (await listCases(task, finder)).filter(({ id }) => ids.has(id));
  return { task, cases: listed.map((each) => ({ ...each, variant: "another protocol" })) };
}

async function rescore(
  { kind, protocol, metrics }: Task,
  cases: Case[],
  { scoring, score, merge }: Reading<unknown>,
  resultOf: (source: Case) => CaseResult,
): Promise<Map<string, Scores>> {
  const scores = new Map(cases.map((source) => [source.id, resultOf(source).metrics]));
  if (!score && !scoring) return scores;
  const ids = metrics.map(({ id }) => id);
  const declared = kind.metricsOf(scoring ?? protocol).filter(({ id }) => ids.includes(id));
  const groups = new Map<string, Case[]>();
  for (const source of cases.filter((each) => resultOf(each).prediction)) {
    const key = merge ? merge.key((await loadCase(kind, source)).data) : source.id;
    groups.set(key, [...(groups.get(key) ?? []), source]);
  }
  for (const group of groups.values()) {
    const predictions = group.map((each) => resultOf(each).prediction as Arrays);
    const prediction = merge?.predictions(predictions) ?? predictions[0];
    const { data } = await loadCase(kind, group[0]);
    const figures = score?.(data, prediction, ids) ?? scoreCase(kind, scoring, declared, data, prediction).metrics;
    for (const { id } of group) scores.set(id, figures);
  }
  return scores;
}
