import { sum } from "simple-statistics";
import { thisHardware } from "../entries/run-entry.ts";
import type { Case } from "../kinds/kind.ts";
import { describeAggregate } from "../ranking/aggregation.ts";
import { runId } from "../ranking/run-standing.ts";
import type { Board, Row } from "../ranking/standings.ts";
import { type Coverage, describeCoverage } from "../run/coverage.ts";
import { failureMessage } from "../run/results.ts";
import type { ScoredRun } from "../run/run-task.ts";
import { counted } from "../system/figures.ts";
import type { Task } from "../task/task.ts";
import { type Footnotes, footnotesOf } from "../views/remarks.ts";
import { marked } from "./board-text.ts";
import { duration, figure, printable, styled, textTable } from "./terminal.ts";

export interface RunReport {
  task: Task;
  cases: Case[];
  coverage: Coverage;
  runs: ScoredRun[];
  standing: Board;
}

const secondsOf = ({ cases }: ScoredRun) => sum([...cases.values()].map(({ seconds }) => seconds));
const caveatsOf = (cases: Case[]) => [...new Set(cases.flatMap(({ caveat }) => caveat ?? []))];

const rowOfRun = ({ standing }: RunReport, at: number) => standing.rows.find(({ id }) => id === runId(at));

export function runJson(report: RunReport): object {
  const { task, cases, coverage, runs, standing } = report;
  const results = runs.map((run, at) => ({
    program: run.program.name,
    rank: rowOfRun(report, at)?.rank,
    places: rowOfRun(report, at)?.places,
    overall: run.overall,
    families: run.families,
    seconds: secondsOf(run),
    params: run.program.params,
    includes: Object.keys(run.program.files).filter((name) => name !== run.program.main),
    seeds: run.seeds,
    bySeed: run.bySeed,
    sandboxed: run.sandboxed,
    reused: run.reused,
    cases: Object.fromEntries(
      [...run.cases].map(([id, result]) => {
        const { status, metrics, seconds, digest, notes } = result;
        return [
          id,
          {
            status,
            metrics,
            seconds,
            digest,
            notes,
            message: result.message && failureMessage(run.program.main, id, result),
          },
        ];
      }),
    ),
  }));
  const rows = shownRows(report).map(({ name, rank, evidence, entry, overall, notes }) => ({
    name,
    rank,
    evidence,
    entry,
    overall,
    notes,
  }));
  return {
    task: task.id,
    fingerprint: task.fingerprint,
    aggregate: task.aggregate,
    coverage,
    caveats: caveatsOf(cases),
    results,
    standing: rows,
    apart: standing.apart.map(({ name, reason }) => ({ name, reason })),
  };
}

export function runText(report: RunReport): string[] {
  const { task, cases, coverage, runs, standing } = report;
  const rows = shownRows(report);
  const quoted = rows.filter(({ evidence }) => evidence !== "run").length;
  const entries = rows.length - runs.length - quoted;
  const others = [
    entries > 0 && counted(entries, "entry", "entries"),
    quoted > 0 && counted(quoted, "published method"),
  ].filter(Boolean);
  const footnotes = footnotesOf({ ...standing, rows, caveats: [] }, true);
  return [
    styled("bold", printable(`${task.title}: ${describeCoverage(coverage)}`)),
    `Ranked by ${task.metrics[0].title}, ${describeAggregate(task)}${others.length > 0 ? `, beside ${others.join(" and ")}` : ""}.`,
    ...caveatsOf(cases).map(printable),
    "",
    ...standingTable(report, rows, footnotes),
    "",
    ...familyTable(report),
    ...(footnotes.lines.length > 0 ? ["", ...footnotes.lines.map((line) => styled("dim", printable(line)))] : []),
  ];
}

/** The runs, and whoever else has a rank on these cases. */
function shownRows({ runs, standing }: RunReport): Row[] {
  return standing.rows.filter(({ id, rank }) => rank !== null || runs.some((_, at) => id === runId(at)));
}

function standingTable({ task, runs, standing }: RunReport, shown: Row[], footnotes: Footnotes): string[] {
  const runOf = (row: Row) => runs.find((_, at) => row.id === runId(at));
  const rows = shown.map((row) => {
    const run = runOf(row);
    const figures = task.metrics.map(({ id }) => {
      const deviation = row.statistics[id]?.deviation;
      return row.overall[id] === null && !run
        ? ""
        : figure(row.overall[id]) + (deviation === undefined ? "" : ` ±${figure(deviation)}`);
    });
    const evidence = run ? (run.sandboxed ? "this run" : "this run, no sandbox") : row.evidence;
    const seconds = run ? secondsOf(run) : row.hardware === thisHardware() ? row.seconds : undefined;
    return [
      String(row.rank ?? "–"),
      marked(row.name, footnotes.onRow(row)),
      evidence,
      ...figures,
      seconds === undefined ? "" : duration(seconds),
    ];
  });
  const [header, ...lines] = textTable(
    [["#", "name", "evidence", ...task.metrics.map(({ id }) => id), "time"], ...rows],
    "rll",
  );
  return [
    header,
    ...lines.map((line, at) => (standing.rows.length > runs.length && runOf(shown[at]) ? styled("bold", line) : line)),
  ];
}

function familyTable(report: RunReport): string[] {
  const { task, coverage, runs, standing } = report;
  const [{ id }] = task.metrics;
  const hasRivals = standing.rows.length > runs.length;
  const rows = Object.keys(runs[0].families).map((family) => {
    const { have, of } = coverage.families[family];
    const field = standing.rows.filter(({ places }) => places[family]?.[id]);
    const best = field.find(({ places }) => places[family][id] === 1);
    const own = runs.flatMap(({ families }, at) => {
      const place = rowOfRun(report, at)?.places[family]?.[id];
      return [figure(families[family][id]), ...(hasRivals ? [place ? `${place} of ${field.length}` : ""] : [])];
    });
    const leader = hasRivals && best ? [figure(best.families[family][id]), best.name] : [];
    return [family, have === of ? String(of) : `${have} of ${of}`, ...own, ...leader];
  });
  const names = runs.flatMap(({ program }) => (hasRivals ? [program.name, "place"] : [program.name]));
  const header = [`${id} by family`, "cases", ...names, ...(hasRivals ? ["best", ""] : [])];
  return textTable([header, ...rows], `l${"r".repeat(names.length + 2)}l`);
}
