import { sampleStandardDeviation, sum } from "simple-statistics";
import type { StandingRow } from "../board/standing.ts";
import { abridge } from "../errors.ts";
import type { Case } from "../kinds/kind.ts";
import { type Coverage, describeCoverage } from "../run/coverage.ts";
import { failureMessage } from "../run/result.ts";
import type { ScoredRun } from "../run/run-task.ts";
import type { Task } from "../task/task.ts";
import { duration, figure, printable, styled, textTable } from "./terminal.ts";

export interface RunReport {
  task: Task;
  cases: Case[];
  coverage: Coverage;
  runs: ScoredRun[];
  standing: StandingRow[];
}

const MOST_FAILURES_SHOWN = 5;
const AGGREGATES = { cases: "the mean over cases", families: "the mean of family means", skill: "skill" };

const secondsOf = ({ cases }: ScoredRun) => sum([...cases.values()].map(({ seconds }) => seconds));
const caveatsOf = (cases: Case[]) => [...new Set(cases.flatMap(({ caveat }) => caveat ?? []))];

export function runJson({ task, cases, coverage, runs, standing }: RunReport): object {
  const results = runs.map((run) => ({
    program: run.program.name,
    rank: standing.find(({ name, evidence }) => evidence === "run" && name === run.program.name)?.rank,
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
  const rows = standing.map(({ name, rank, evidence, overall }) => ({ name, rank, evidence, overall }));
  return {
    task: task.id,
    fingerprint: task.fingerprint,
    aggregate: task.aggregate,
    coverage,
    caveats: caveatsOf(cases),
    results,
    standing: rows,
  };
}

export function runText(report: RunReport): string[] {
  const { task, cases, coverage, standing } = report;
  const how =
    task.aggregate === "skill"
      ? `skill against ${task.reference} (0 is as good, 1 is perfect)`
      : AGGREGATES[task.aggregate];
  const quoted = standing.filter(({ evidence }) => evidence === "reported").length;
  return [
    styled("bold", printable(`${task.title}: ${describeCoverage(coverage)}`)),
    `Ranked by ${task.metrics[0].title}, ${how}${quoted > 0 ? `, beside ${quoted} published methods on the same cases` : ""}.`,
    ...caveatsOf(cases),
    "",
    ...standingTable(report),
    "",
    ...familyTable(report),
  ];
}

function standingTable({ task, runs, standing }: RunReport): string[] {
  const runOf = (row: StandingRow) => runs.find(({ program }) => row.evidence === "run" && program.name === row.name);
  const rows = standing.map((row) => {
    const run = runOf(row);
    const figures = task.metrics.map(({ id }) => {
      const bySeed = (run?.bySeed ?? []).map((overall) => overall[id]).filter((value) => value !== null);
      return row.overall[id] === null && !run
        ? ""
        : figure(row.overall[id]) + (bySeed.length > 1 ? ` ±${figure(sampleStandardDeviation(bySeed))}` : "");
    });
    const evidence = run ? (run.sandboxed ? "run" : "run, no sandbox") : row.evidence;
    return [String(row.rank ?? "–"), row.name, evidence, ...figures, run ? duration(secondsOf(run)) : ""];
  });
  const [header, ...lines] = textTable(
    [["#", "name", "evidence", ...task.metrics.map(({ id }) => id), "time"], ...rows],
    "rll",
  );
  return [
    header,
    ...lines.map((line, at) => (standing.length > runs.length && runOf(standing[at]) ? styled("bold", line) : line)),
  ];
}

function familyTable({ task, coverage, runs }: RunReport): string[] {
  const [{ id }] = task.metrics;
  const rows = Object.keys(runs[0].families).map((family) => {
    const { have, of } = coverage.families[family];
    return [
      family,
      have === of ? String(of) : `${have} of ${of}`,
      ...runs.map(({ families }) => figure(families[family][id])),
    ];
  });
  return textTable([[`${id} by family`, "cases", ...runs.map(({ program }) => program.name)], ...rows], "l");
}

/** Failures, notes on the data and prints, with the cases that share a text listed once. */
export function runNotices(runs: ScoredRun[], withPrints: boolean): string[] {
  const notes = grouped([...runs[0].cases].flatMap(([id, { notes = [] }]) => notes.map((note) => [note, id])));
  const lines = [...notes].map(([note, ids]) => `note: ${abridge(ids, 6)}: ${note}`);
  for (const { program, cases } of runs) {
    const failed = [...cases].filter(([, { status }]) => status !== "ok");
    if (failed.length > 0) lines.push("", `${program.name} failed ${failed.length} of ${cases.size} cases:`);
    const kinds = [...grouped(failed.map(([id, { status, message }]) => [`${status} ${message}`, id])).values()];
    for (const ids of kinds.slice(0, MOST_FAILURES_SHOWN)) {
      const result = cases.get(ids[0]);
      if (!result) continue;
      lines.push(`[${result.status}] ${abridge(ids, 3)}`, failureMessage(program.main, ids[0], result));
      if (result.printed && !withPrints)
        lines.push(
          "It last printed:",
          ...result.printed
            .trimEnd()
            .split("\n")
            .slice(-10)
            .map((line) => line.slice(-200)),
        );
    }
    if (kinds.length > MOST_FAILURES_SHOWN)
      lines.push(`and ${kinds.length - MOST_FAILURES_SHOWN} other failures, which --json lists`);
    if (!withPrints) continue;
    for (const [id, { printed }] of cases)
      if (printed) lines.push(`${program.name} printed on ${id}:`, printed.trimEnd());
  }
  return lines;
}

function grouped(pairs: string[][]): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const [key, value] of pairs) (groups.get(key) ?? groups.set(key, []).get(key))?.push(value);
  return groups;
}
