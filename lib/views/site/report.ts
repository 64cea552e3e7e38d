import type { Case } from "../../kinds/kind.ts";
import { describeCoverage } from "../../ranking/coverage.ts";
import type { RunReport } from "../../ranking/run-report.ts";
import type { RunSummary } from "../../ranking/run-summary.ts";
import { type CaseResult, messageAbout } from "../../run/results.ts";
import type { Run } from "../../run/run-program.ts";
import { figure } from "../../system/figures.ts";
import type { Task } from "../../task/task.ts";
import { drawPanels } from "../charts/panels.ts";
import { titleIn, viewsOf } from "../view.ts";
import { loadTemplates } from "./templates.ts";

const MOST_PICTURED = 3;

/**
 * One self-contained page with pictures of each program's best and worst cases. Results are cached without their
 * predictions, so `rerun` runs those few cases of the program at a position again. The page holds dataset values.
 */
export async function reportPage(
  task: Task,
  cases: Case[],
  report: RunReport,
  rerun: (at: number, cases: Case[]) => Promise<Run>,
) {
  const programs = [];
  for (const [at, run] of report.results.entries()) {
    const groups = [];
    for (const [title, sources] of Object.entries(extremes(task, cases, run)).filter(([, { length }]) => length > 0)) {
      const again = await rerun(at, sources);
      groups.push({
        title,
        cases: await Promise.all(sources.map((source, each) => pictureOf(task, source, again, each))),
      });
    }
    programs.push({
      anchor: `program-${at + 1}`,
      name: run.program,
      figures: task.metrics.map(({ id }) => figure(run.overall[id])),
      severalSeeds: run.seeds.length > 1,
      groups,
      failures: Object.entries(run.cases).flatMap(([id, { status, message }]) =>
        status === "ok" ? [] : { id, status, message },
      ),
    });
  }
  const [view] = viewsOf(report.standings);
  const headings = view.standings.metrics.map((metric) => ({
    title: titleIn({ ...view, metric }),
    better: metric.overallBetter,
  }));
  const { render, asset } = loadTemplates();
  const head = { title: task.title, coverage: describeCoverage(report.coverage), headings, metric: view.metric };
  return render("report", {
    ...head,
    aggregation: view.standings.task.aggregation,
    programs,
    style: asset("style.css"),
  });
}

/** By the ranking metric, among the cases that the program finished. No case is in both lists. */
function extremes({ metrics: [{ id, better }] }: Task, cases: Case[], run: RunSummary): Record<string, Case[]> {
  const merit = (source: Case) => (better === "higher" ? 1 : -1) * (run.cases[source.id].metrics[id] ?? Number.NaN);
  const scored = cases.filter((source) => run.cases[source.id].status === "ok" && !Number.isNaN(merit(source)));
  const worstFirst = scored.sort((a, b) => merit(a) - merit(b));
  const worst = worstFirst.splice(0, Math.min(MOST_PICTURED, Math.ceil(worstFirst.length / 2)));
  return { "Worst cases": worst, "Best cases": worstFirst.slice(-MOST_PICTURED).reverse() };
}

async function pictureOf({ kind, protocol, metrics }: Task, source: Case, run: Run, at: number): Promise<object> {
  const result: CaseResult = run.cases[at];
  // The cache keeps the values alone, and not the rows that they came from.
  const { data, notes, rows } = await kind.load(source);
  return {
    ...source,
    figures: metrics.map(({ id, title }) => ({ title, value: figure(result.metrics[id]) })),
    panels: result.prediction ? drawPanels((await kind.picture?.(data, result.prediction, protocol)) ?? [], rows) : [],
    notes,
    failure: result.status === "ok" ? undefined : messageAbout(run.program.main, result),
  };
}
