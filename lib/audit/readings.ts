import type { Arrays } from "../data/arrays.ts";
import type { Reading } from "../kinds/auditor.ts";
import { type Case, offeredMetrics } from "../kinds/kind.ts";
import { rankBoard } from "../ranking/board.ts";
import { type Board, byRank, type Row } from "../ranking/standings.ts";
import { loadCase } from "../run/case-data.ts";
import { type OpenTask, withFacts } from "../run/open-task.ts";
import { messageAbout } from "../run/results.ts";
import { type Run, type RunOptions, runProgram, runsNeeded } from "../run/run-program.ts";
import { scoreCase } from "../run/score-case.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { groupBy, recordOf } from "../system/group.ts";
import { listCases } from "../task/cases.ts";
import type { Task } from "../task/task.ts";

/** Best first under the first convention. Values and ranks have one item for each convention. */
type RankedPrograms = { program: string; values: (number | null)[]; ranks: (number | null)[] }[];

/** One metric under each convention that has it. `reordered` says whether any changes the overall ranking. */
export interface MetricByConvention {
  metric: string;
  conventions: string[];
  overall: RankedPrograms;
  families: Record<string, RankedPrograms>;
  reordered: boolean;
}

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
  open: OpenTask,
  cases: Case[],
  programs: Program[],
  options: RunOptions,
): Promise<ConventionsAudit> {
  const { task } = open;
  const readings = Object.entries((await task.kind.auditor?.())?.readings(task.protocol) ?? {});
  if (readings.length < 2) throw new InputError(`${task.id} has only one convention`);
  const failures = new Set<string>();
  const boards = new Map<string, Board>();
  for (const [protocol, alike] of groupBy(readings, ([, each]) => each.protocol)) {
    const variant = protocol ? await underProtocol(open, protocol, cases) : { ...open, cases };
    const runs: Run[] = [];
    for (const [program] of runsNeeded(task, programs, options))
      runs.push(await runProgram(variant, program, variant.cases, { ...options, seeds: 1, keepPredictions: true }));
    for (const { name, cases } of runs)
      for (const each of cases.filter(({ status }) => status !== "ok"))
        failures.add(`${each.case}: ${messageAbout(name, each)}`);
    for (const [name, reading] of alike) {
      const known = await withFacts(
        { ...variant, task: { ...variant.task, protocol: reading.scoring ?? variant.task.protocol } },
        variant.cases,
      );
      const everyone = await Promise.all(runs.map((run) => rescored(variant.task, variant.cases, reading, run)));
      boards.set(name, rankBoard({ task, cases: known, everyone }, { id: name, title: name, cases: known }));
    }
  }
  const metrics = task.metrics.map(({ id }) =>
    sideBySide(
      id,
      readings.map(([name]) => boards.get(name) as Board),
    ),
  );
  const rerun = readings.flatMap(([name, { protocol }]) => (protocol ? [name] : []));
  return { task: task.id, cases: cases.length, aggregate: task.aggregate, rerun, metrics, failures: [...failures] };
}

/** The same cases as another protocol reads them. Their values differ, so they go by a name that no lock pins. */
async function underProtocol({ task: own, pool, finder }: OpenTask, protocol: unknown, cases: Case[]) {
  const task = { ...own, protocol, fingerprint: `${own.fingerprint} ${JSON.stringify(protocol)}` };
  const ids = new Set(cases.map(({ id }) => id));
  const listed = (await listCases(task, finder)).filter(({ id }) => ids.has(id));
  return { task, pool, cases: listed.map((each) => ({ ...each, variant: "another protocol" })) };
}

async function rescored(
  { kind, protocol, metrics }: Task,
  cases: Case[],
  { scoring, score, merge }: Reading<unknown>,
  run: Run,
): Promise<Run> {
  if (!score && !scoring) return run;
  const ids = metrics.map(({ id }) => id);
  const declared = offeredMetrics(kind, scoring ?? protocol).filter(({ id }) => ids.includes(id));
  const results = [...run.cases];
  const keys: string[] = [];
  for (const source of cases) keys.push(merge ? merge.key((await loadCase(kind, source)).data) : source.id);
  const finished = [...cases.keys()].filter((at) => results[at].prediction);
  for (const group of groupBy(finished, (at) => keys[at]).values()) {
    const predictions = group.map((at) => results[at].prediction as Arrays);
    const prediction = merge?.predictions(predictions) ?? predictions[0];
    const { data } = await loadCase(kind, cases[group[0]]);
    const figures =
      score?.(data, prediction, ids) ?? (await scoreCase(kind, scoring, declared, data, prediction)).metrics;
    for (const at of group) results[at] = { ...results[at], metrics: figures };
  }
  return { ...run, cases: results };
}

function sideBySide(metric: string, all: Board[]): MetricByConvention {
  const boards = all.filter(({ rows }) => rows.some(({ overall }) => overall[metric] !== null));
  function ranked(family?: string): RankedPrograms {
    const programs = all[0].rows.map(({ id, name }) => {
      const rows = boards.map((board) => board.rows.find((row) => row.id === id) as Row);
      const values = rows.map((row) => (family === undefined ? row.overall : row.families[family])?.[metric] ?? null);
      const ranks = rows.map(
        (row) => (family === undefined ? row.statistics[metric]?.rank : row.places[family]?.[metric]) ?? null,
      );
      return { program: name, values, ranks };
    });
    return programs.sort((a, b) => byRank(a.ranks[0], b.ranks[0]));
  }
  const overall = ranked();
  const families = recordOf(Object.keys(all[0].coverage.families), ranked);
  const reordered = overall.some(({ ranks }) => new Set(ranks).size > 1);
  return { metric, conventions: boards.map(({ id }) => id), overall, families, reordered };
}
