import { meanOf } from "../../ranking/aggregation.ts";
import { abridge } from "../../system/errors.ts";
import { duration, figure } from "../../system/figures.ts";
import { shellWord } from "../../system/names.ts";
import { writeAtomic } from "../../system/write.ts";
import { paragraphs, styled, textTable } from "../../views/text.ts";
import { type Attempt, bestOf, isJudged, isScored, type Judged, type Usage } from "../attempt.ts";
import type { ComparedRun } from "../compare.ts";
import { bestFile } from "../folder.ts";
import { costOf, type Limits, totalOf } from "../limits.ts";
import { ideaOf } from "../prompt.ts";
import type { Milestone } from "../summary.ts";
import { curveChart, MARKS } from "./chart.ts";

const score = (value?: number | null) => figure(value, 4);
const dollars = (cost?: number) => (cost === undefined ? "" : `$${cost.toFixed(cost < 1 ? 4 : 2)}`);
const tokens = ({ input, output, estimated }: Usage) =>
  `${estimated ? "about " : ""}${(input + output).toLocaleString("en")}`;
const holdoutOf = ({ holdout }: Milestone) => (holdout === null ? "fails" : score(holdout));
const spending = (usage: Usage, cost?: number) => [`${tokens(usage)} tokens`, dollars(cost)].filter(Boolean).join(", ");

export function beginLine(folder: string, cases: number, attempts: Attempt[]): string {
  const state = attempts.length > 1 ? `resumed after ${attempts.length - 1} attempts; the best` : "the start";
  return `${folder}: ${state} scores ${score(bestOf(attempts).verdict.score)} on ${cases} validation cases`;
}

export function attemptLine(attempt: Judged, attempts: Attempt[], { iterations, prices }: Limits): string {
  const { verdict } = attempt;
  const best = bestOf(attempts);
  const usage = totalOf(attempts.flatMap(({ reply }) => reply?.usage ?? []));
  return [
    `[${attempts.filter(isJudged).length - 1}/${iterations}]`.padStart(2 * String(iterations).length + 3),
    `#${attempt.number}`.padEnd(String(iterations).length + 1),
    (isScored(attempt) ? score(attempt.verdict.score) + (best === attempt ? " *" : "") : verdict.status).padEnd(11),
    `best ${score(best.verdict.score)}`,
    spending(usage, costOf(usage, prices)),
    ("reason" in verdict ? verdict.reason : ideaOf(attempt)).split("\n")[0].slice(0, 70),
  ].join("  ");
}

export function summaryText(run: ComparedRun, task: string): string[] {
  const { start, best, scoring } = run;
  const outcomes = Object.entries(run.outcomes).map(([status, count]) => `${count} ${status}`);
  const standings = Object.entries({ start, best }).map(([name, each]) => [
    name,
    String(each.attempt),
    score(each.score),
    holdoutOf(each),
    String(each.lines),
    duration(each.seconds),
  ]);
  const lineage = run.lineage.map((step) => [String(step.attempt), score(step.score), String(step.lines), step.idea]);
  const sign = run.better === "higher" ? 1 : -1;
  const ahead = run.curve.filter((each) => each.score !== null && sign * (each.score - best.score) > 0);
  return [
    styled("bold", `${run.task}: ${run.strategy} with ${run.model}, stopped by the limit on ${run.stoppedBy}`),
    `${run.iterations} attempts in ${duration(run.seconds)}${outcomes.length > 0 ? `: ${outcomes.join(", ")}` : ""}. ${spending(run.usage, run.cost)}.`,
    ...(scoring ? [`Scoring a candidate took ${duration(scoring.seconds)} on average.`] : []),
    "",
    `Best ${run.metric} so far (${run.better} is better)`,
    ...curveChart([run.curve]),
    "",
    ...textTable([["lineage", "score", "lines", "idea"], ...lineage], "rrrl"),
    "",
    ...textTable([["", "attempt", "search", "holdout", "lines", "time"], ...standings], "l"),
    ...(ahead.length > 0
      ? [
          `Longer programs scored better, but by no more than noise: attempt ${abridge(ahead.map(({ attempt }) => String(attempt)))}.`,
        ]
      : []),
    "",
    `${best.attempt === 0 ? "No attempt beat the start, which is in" : "The best program is"} ${bestFile(run.folder, run.program)}. To score it on the test cases and enter it:`,
    `  podium submit ${shellWord(task)} ${shellWord(run.folder)} --name NAME`,
  ];
}

/** Rows of a name and a text for each run. */
function factsOf(runs: ComparedRun[]): string[][] {
  const [{ matched }] = runs;
  const rows: [string, (run: ComparedRun) => string | number][] = [
    ["model", (run) => run.model || "–"],
    ["strategy", (run) => run.strategy],
    ["attempts", (run) => run.iterations],
    ["that were scored", (run) => run.outcomes.scored ?? 0],
    ["start", (run) => score(run.start.score)],
    ["start, on the holdout", (run) => holdoutOf(run.start)],
    [`best within ${matched.iterations} attempts`, (run) => score(run.matched.score)],
    ["best", (run) => score(run.best.score)],
    ["best, on the holdout", (run) => holdoutOf(run.best)],
    ["its lines", (run) => run.best.lines],
    ["its time", (run) => duration(run.best.seconds)],
    ["tokens", (run) => (run.logged ? "–" : tokens(run.usage))],
    ["cost", (run) => dollars(run.cost) || "–"],
    ["search time", (run) => duration(run.seconds)],
  ];
  return rows.map(([name, of]) => [name, ...runs.map((run) => String(of(run)))]);
}

/** A row for each model and a column for each search procedure, once there are several of either. */
function modelTable(runs: ComparedRun[]): string[] {
  const [models, strategies] = (["model", "strategy"] as const).map((key) => [...new Set(runs.map((run) => run[key]))]);
  if (models.length * strategies.length === 1) return [];
  function cell(model: string, strategy: string): string {
    const own = runs.filter((run) => run.model === model && run.strategy === strategy);
    const scores = own.flatMap(({ best }) => best.holdout ?? []);
    if (own.length === 0 || scores.length < own.length)
      return own.some(({ best }) => best.holdout === null) ? "fails" : "–";
    return `${score(meanOf(scores))}${own.length > 1 ? ` (mean of ${own.length})` : ""}`;
  }
  const rows = models.map((model) => [model || "–", ...strategies.map((strategy) => cell(model, strategy))]);
  return [
    styled("bold", "The best program on the holdout, by model and search"),
    ...textTable([["model", ...strategies], ...rows], "l"),
  ];
}

export function comparisonText(runs: ComparedRun[]): string[] {
  const [{ task, metric, better }] = runs;
  const header = ["", ...runs.map(({ folder }, at) => `${MARKS[at]} ${folder}`)];
  return paragraphs([
    [
      styled("bold", `${task}: best ${metric} so far (${better} is better)`),
      ...curveChart(runs.map(({ curve }) => curve)),
    ],
    textTable([header, ...factsOf(runs)], "l"),
    modelTable(runs),
  ]);
}

/** Returns the line that says where it is. */
export async function writeSearchReport(runs: ComparedRun[], file: string): Promise<string> {
  const { searchPage } = await import("../../views/site/search-report.ts");
  writeAtomic(file, await searchPage(runs, factsOf(runs)));
  return `The report: ${file}`;
}
