import type { Case } from "../../kinds/kind.ts";
import { loadCase } from "../../run/case-data.ts";
import { type Coverage, describeCoverage } from "../../run/coverage.ts";
import type { Pool } from "../../run/pool.ts";
import { type CaseResult, failureMessage } from "../../run/results.ts";
import { type RunOptions, runProgram } from "../../run/run-program.ts";
import type { ScoredRun } from "../../run/run-task.ts";
import { figure } from "../../system/figures.ts";
import type { Task } from "../../task/task.ts";
import { drawPanels } from "../charts/panels.ts";
import { loadTemplates } from "./templates.ts";

export interface Reported {
  task: Task;
  cases: Case[];
  coverage: Coverage;
  runs: ScoredRun[];
}

const MOST_PICTURED = 3;

/**
 * One self-contained page with pictures of each program's best and worst cases. Results are cached without their
 * predictions, so those few cases run again, with the first seed. The page holds dataset values, unlike the site.
 */
export async function reportPage(pool: Pool, reported: Reported, options: RunOptions = {}): Promise<string> {
  const { task, cases, coverage, runs } = reported;
  const programs = [];
  for (const [at, run] of runs.entries()) {
    const { worst, best } = extremes(task, cases, run);
    const again = { ...options, seeds: run.seeds.slice(0, 1), keepPredictions: true };
    const { results } = await runProgram(pool, task, run.program, [...worst, ...best], again);
    const pictured = (sources: Case[]) =>
      Promise.all(sources.map((source) => pictureOf(task, run, source, results.get(source.id)?.[0] as CaseResult)));
    programs.push({
      anchor: `program-${at + 1}`,
      name: run.program.name,
      figures: task.metrics.map(({ id }) => figure(run.overall[id])),
      severalSeeds: run.seeds.length > 1,
      groups: [
        { title: "Worst cases", cases: await pictured(worst) },
        { title: "Best cases", cases: await pictured(best) },
      ].filter((group) => group.cases.length > 0),
      failures: [...run.cases]
        .filter(([, { status }]) => status !== "ok")
        .map(([id, result]) => ({ id, status: result.status, message: failureMessage(run.program.main, id, result) })),
    });
  }
  const templates = loadTemplates();
  return templates.render("report", {
    title: task.title,
    coverage: describeCoverage(coverage),
    metrics: task.metrics,
    metric: task.metrics[0],
    skill: task.aggregate === "skill" && task.reference,
    programs,
    style: templates.asset("style.css"),
  });
}

/** By the ranking metric, among the cases that the program finished. No case is in both lists. */
function extremes(task: Task, cases: Case[], run: ScoredRun): { worst: Case[]; best: Case[] } {
  const [{ id, better }] = task.metrics;
  const scored = cases.flatMap((source) => {
    const { status, metrics } = run.cases.get(source.id) as CaseResult;
    return status === "ok" && typeof metrics[id] === "number" ? [{ source, value: metrics[id] }] : [];
  });
  const worstFirst = scored
    .sort((a, b) => (better === "higher" ? a.value - b.value : b.value - a.value))
    .map(({ source }) => source);
  const worst = worstFirst.splice(0, Math.min(MOST_PICTURED, Math.ceil(worstFirst.length / 2)));
  return { worst, best: worstFirst.slice(-MOST_PICTURED).reverse() };
}

async function pictureOf(task: Task, run: ScoredRun, source: Case, result: CaseResult): Promise<object> {
  const { kind, protocol, metrics } = task;
  const { data } = await loadCase(kind, source);
  return {
    id: source.id,
    family: source.family,
    caveat: source.caveat,
    figures: metrics.map(({ id, title }) => ({ title, value: figure(result.metrics[id]) })),
    panels: result.prediction ? drawPanels(kind.picture(data, result.prediction, protocol)) : [],
    failure: result.status === "ok" ? undefined : failureMessage(run.program.main, source.id, result),
  };
}
