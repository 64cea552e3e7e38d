import { stringify } from "csv-stringify/sync";
import { describeCoverage } from "../ranking/coverage.ts";
import type { Apart, Row } from "../ranking/standings.ts";
import { columnsOf, otherMetrics } from "./columns.ts";
import { noteText } from "./table.ts";
import { familiesOn, rowsIn, type View } from "./view.ts";

const STATISTICS =
  "low high deviation gold silver bronze mean_rank win_rate p_against_leader cases failed seconds hardware lines";

/** Text that a spreadsheet would run gets a `'` before it. */
export function csv(views: View[], byFamily = false): string {
  const { lines, columns } = records(views, byFamily);
  return stringify(lines, { header: true, columns, escape_formulas: true });
}

/** A line for each row of each view, or for each of its families, and the names of the fields in order. */
export function records(views: View[], byFamily = false): { lines: object[]; columns: string[] } {
  const lines = views.flatMap((view) => {
    const { board } = view;
    const parts = (byFamily ? familiesOn(board) : [undefined]).map((family) => {
      const { have, of } = family === undefined ? board.coverage : board.coverage.families[family];
      const columns = [...Object.values(columnsOf({ ...view, family })), ...otherMetrics({ ...view, family })];
      return { family, columns, data: { family, family_coverage: `${have} of ${of}` } };
    });
    const linesOf = (row: Row | Apart, notes: string[], dataOf: (part: (typeof parts)[number]) => unknown[]) => {
      const common = { board: board.id, coverage: describeCoverage(board.coverage), notes: notes.join(" ") };
      const own = { name: row.name, evidence: row.evidence, source: row.sources.map(({ cite }) => cite).join("; ") };
      const has = parts.filter(({ family }) => family === undefined || Object.hasOwn(row.families, family));
      return has.map((part) => Object.assign({}, common, own, part.data, ...dataOf(part)));
    };
    const notesOn = (row: Row) => [...(columnsOf(view).name.cell(row).notes ?? []).map(noteText), ...board.caveats];
    return [
      ...rowsIn(view).flatMap((row) =>
        linesOf(row, notesOn(row), ({ columns }) =>
          columns.map(({ cell }): unknown => (cell(row) as { data?: object })?.data),
        ),
      ),
      ...board.apart.flatMap((row) =>
        linesOf(row, [`Set apart. ${row.reason}`], ({ family }) => [
          family === undefined ? row.overall : row.families[family],
        ]),
      ),
    ];
  });
  const metrics = views[0].standings.metrics.map(({ id }) => id);
  const middle = byFamily
    ? ["family", "family_coverage", ...metrics, "deviation"]
    : [...metrics, ...STATISTICS.split(" ")];
  const columns = [
    "rank",
    "name",
    "evidence",
    ...middle,
    "board",
    "coverage",
    "notes",
    "source",
    ...(byFamily ? [] : ["least", "most"]),
  ];
  return { lines, columns };
}
