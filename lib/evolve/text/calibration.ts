import { placesOf } from "../../ranking/stats/ranks.ts";
import { counted, figure } from "../../system/figures.ts";
import { paragraphs, printable, styled, textTable } from "../../views/text.ts";
import type { Calibration } from "../calibration.ts";

export function calibrationText(result: Calibration): string[] {
  const { task, metric, better, madeFrom, cases, programs, families, types } = result;
  const [real, own] = (["labelled", "objective"] as const).map((key) =>
    placesOf(
      programs.map((each) => each[key]),
      better,
    ),
  );
  const rows = programs
    .map((each, at) => [
      each.program,
      figure(each.labelled),
      String(real[at] ?? "–"),
      figure(each.objective),
      String(own[at] ?? "–"),
    ])
    .sort((a, b) => Number(a[2]) - Number(b[2]));
  const table = (heading: string, all: { name: string; cases: number; spearman: number | null }[]) =>
    all.length > 1
      ? textTable(
          [
            [heading, "cases", "Spearman"],
            ...all.map((each) => [each.name, String(each.cases), figure(each.spearman, 2)]),
          ],
          "l",
        )
      : [];
  return paragraphs([
    [
      printable(
        `${metric} of ${programs.length} programs on ${counted(cases.labelled, "labelled case")} of ${task}, and on ${cases.objective} validation cases made from ${madeFrom}`,
      ),
    ],
    textTable([["program", "labelled", "place", "objective", "place"], ...rows], "l"),
    table(
      "family",
      families.map((each) => ({ ...each, name: each.family })),
    ),
    table(
      "type alone",
      types.map((each) => ({ ...each, name: each.type })),
    ),
    [
      styled("bold", `Spearman correlation of the two orders: ${figure(result.spearman, 2)}`),
      ...(families.length > 1 ? [`Within a family, on average: ${figure(result.withinFamilies, 2)}`] : []),
      "An objective that you adjust to these figures has been tuned on these cases' labels.",
    ],
  ]);
}
