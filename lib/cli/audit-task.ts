import type { ConventionsAudit } from "../audit/readings.ts";
import type { TableFinding, TablesAudit } from "../audit/tables.ts";
import type { Contest, TrivialAudit } from "../audit/trivial.ts";
import { abridge } from "../errors.ts";
import { describeCoverage } from "../run/coverage.ts";
import { counted, paragraphs } from "./audit-text.ts";
import { figure, printable, styled, textTable } from "./terminal.ts";

const MOST_FINDINGS = 40;

export function conventionsText({ task, cases, aggregate, rerun, metrics }: ConventionsAudit): string[] {
  const compared = metrics.filter(({ conventions }) => conventions.length > 1);
  const tables = compared.flatMap(({ metric, conventions, rows, reordered }) => {
    const lines = rows.map(({ program, values, ranks }) => [
      program,
      ...values.map((value, at) => `${figure(value, 4)}${rows.length > 1 ? ` (${ranks[at] ?? "–"})` : ""}`),
    ]);
    const verdict = rows.length > 1 ? `: the ranking ${reordered ? "changes" : "stays"}` : "";
    return ["", styled("bold", `${metric}${verdict}`), ...textTable([["program", ...conventions], ...lines], "l")];
  });
  const alone = metrics.filter((each) => !compared.includes(each)).map(({ metric }) => metric);
  return [
    `${task}, ${counted(cases, "case")}: ${aggregate === "skill" ? "skill against the reference" : "the same outputs"} under each convention, with ranks in brackets.`,
    ...(rerun.length > 0
      ? [`Under ${rerun.join(" and ")} the programs ran again, since it reads the data otherwise.`]
      : []),
    ...tables,
    ...(alone.length > 0 ? ["", `With one convention only: ${alone.join(", ")}.`] : []),
  ];
}

const contestText = ({ value, rivals, beats }: Contest) =>
  `${figure(value)}${rivals > 0 ? ` (${beats.length}/${rivals})` : ""}`;

export function trivialText({ task, coverage, aggregate, metrics, predictions, caveats }: TrivialAudit): string[] {
  const names = predictions.map(({ name }) => name);
  const overall = metrics.map((id) => [id, ...predictions.map((each) => contestText(each.overall[id]))]);
  // A skill says nothing of the figures themselves, so there every family is shown.
  const byFamily = metrics.flatMap((id) =>
    Object.keys(predictions[0].families).flatMap((family) => {
      const contests = predictions.flatMap(({ families }) => families[family]?.[id] ?? []);
      const shown = aggregate === "skill" || contests.some(({ beats }) => beats.length > 0);
      return shown && contests.length === names.length ? [[id, family, ...contests.map(contestText)]] : [];
    }),
  );
  const wins = metrics.flatMap((id) =>
    predictions.flatMap(({ name, overall: { [id]: contest } }) =>
      contest.beats.length > 0 ? printable(`On ${id}, "${name}" beats ${abridge(contest.beats)}.`) : [],
    ),
  );
  const anyRival = predictions.some((each) =>
    [each.overall, ...Object.values(each.families)].some((contests) =>
      Object.values(contests).some(({ rivals }) => rivals > 0),
    ),
  );
  const sections = [
    [
      `${task}, ${describeCoverage(coverage)}: what predictions without skill score.`,
      anyRival
        ? "In brackets: how many published methods each beats, of those that compare."
        : "No published figure compares with these cases.",
    ],
    textTable([[aggregate === "skill" ? "skill" : "metric", ...names], ...overall], "l"),
    wins,
    byFamily.length > 0 ? textTable([["metric", "family", ...names], ...byFamily], "ll") : [],
    caveats.map(printable),
  ];
  return paragraphs(sections);
}

export function tablesText({ figures, findings }: TablesAudit): string[] {
  const ofRule = (rule: TableFinding["rule"]) =>
    findings.filter((each) => each.rule === rule).map(({ text }) => printable(text));
  const [impossible, repeated] = [ofRule("impossible"), ofRule("repeated")];
  const listed = (title: string, lines: string[]) =>
    lines.length === 0
      ? []
      : [
          styled("bold", title),
          ...lines.slice(0, MOST_FINDINGS),
          ...(lines.length > MOST_FINDINGS ? [`and ${lines.length - MOST_FINDINGS} more, which --json lists`] : []),
        ];
  return paragraphs([
    listed("Published figures outside their metric's range", impossible),
    listed("Published cells that repeat, which may be slips in copying", repeated),
    [
      `Tables: ${counted(figures, "figure")}, ${impossible.length} impossible, ${counted(repeated.length, "repetition")}.`,
    ],
  ]);
}
