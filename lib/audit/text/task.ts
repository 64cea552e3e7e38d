import { describeCoverage } from "../../ranking/coverage.ts";
import { abridge } from "../../system/errors.ts";
import { counted, figure } from "../../system/figures.ts";
import { paragraphs, printable, styled, textTable } from "../../views/text.ts";
import type { DeclaredAudit } from "../declared.ts";
import type { Flaws } from "../flaws.ts";
import type { ConventionsAudit } from "../readings.ts";
import type { Contest, TrivialAudit } from "../trivial.ts";

export function conventionsText({ task, cases, aggregate, rerun, metrics }: ConventionsAudit): string[] {
  const compared = metrics.filter(({ conventions }) => conventions.length > 1);
  const tables = compared.map(({ metric, conventions, overall, families, reordered }) => {
    const several = overall.length > 1;
    // A skill says nothing of the figures themselves, so there every family is shown.
    const parts =
      aggregate === "skill"
        ? [...(several ? [["skill", overall] as const] : []), ...Object.entries(families)]
        : [["all", overall] as const];
    const lines = parts.flatMap(([part, rows]) =>
      rows.map(({ program, values, ranks }) => [
        part,
        program,
        ...values.map((value, at) => `${figure(value, 4)}${several ? ` (${ranks[at] ?? "–"})` : ""}`),
      ]),
    );
    const verdict = several ? `: the ranking ${reordered ? "changes" : "stays"}` : "";
    return [styled("bold", `${metric}${verdict}`), ...textTable([["over", "program", ...conventions], ...lines], "ll")];
  });
  const alone = metrics.filter((each) => !compared.includes(each)).map(({ metric }) => metric);
  const again =
    rerun.length > 0 ? ` Under ${rerun.join(" and ")}, which reads the data otherwise, the programs ran again.` : "";
  return paragraphs([
    [`${task}, ${counted(cases, "case")}: the same outputs under each convention.${again}`],
    ...tables,
    alone.length > 0 ? [`With one convention only: ${alone.join(", ")}.`] : [],
  ]);
}

const contestText = ({ value, rivals, beats }: Contest) =>
  `${figure(value)}${rivals > 0 ? ` (${beats.length}/${rivals})` : ""}`;

export function taskText(audit: TrivialAudit & Flaws & { own: DeclaredAudit[] }): string[] {
  const verdicts = { true: "holds", false: "FAILS", null: "untested" };
  const rows = audit.own.flatMap(({ metric, checks }) =>
    checks.map(({ check, holds, found }) => [metric, check, verdicts[`${holds}`], found]),
  );
  return paragraphs([
    rows.length > 0 ? textTable([["metric", "check", "verdict", "found"], ...rows], "llll") : [],
    audit.predictions.length > 0 ? trivialText(audit) : [],
    ...flawsText(audit),
  ]);
}

function flawsText({ copies, flaws }: Flaws): string[][] {
  const listed = (heading: string, items: string[]) => [heading, ...items.map((item) => `  ${printable(item)}`)];
  const identical = `${copies.flat().length} cases are copies of only ${copies.length}, so intervals over cases are too narrow:`;
  return [
    copies.length > 0
      ? listed(
          identical,
          copies.map((group) => abridge(group, 4)),
        )
      : [],
    ...Object.entries(flaws).map(([flaw, ids]) =>
      listed(`${counted(ids.length, "case")} with ${flaw}:`, [abridge(ids, 4)]),
    ),
  ];
}

function trivialText({ task, coverage, aggregate, metrics, predictions, caveats }: TrivialAudit): string[] {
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
