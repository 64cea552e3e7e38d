import { stringify } from "csv-stringify/sync";
import type { Board } from "../ranking/standings.ts";
import { noteText, unrankedText } from "./remarks.ts";
import { type About, coverageText, metricIn, rowsBy, type View } from "./table.ts";

/** A line for each row of each board, or for each of its families. Text that a spreadsheet would run gets a `'` before it. */
export function csv(about: About, boards: Board[], view: View = {}): string {
  const { id } = metricIn(about, view);
  const metrics = about.metrics.map((metric) => metric.id);
  const lines = boards.flatMap((board) => {
    const common = { board: board.id, coverage: coverageText(board) };
    const ofFamilies = (families: Board["rows"][number]["families"]) =>
      Object.entries(families).map(([family, scores]) => {
        const { have, of } = board.coverage.families[family];
        return { ...scores, family, family_coverage: `${have} of ${of}` };
      });
    const ranked = rowsBy(board, id).flatMap((row): object[] => {
      const { name, evidence, cases, seconds, hardware, lines } = row;
      const notes = [...unrankedText(row), ...row.notes.map(noteText), ...board.caveats].join(" ");
      const own = { ...common, name, evidence, notes, source: row.sources.map(({ cite }) => cite).join("; ") };
      if (view.families)
        return ofFamilies(row.families).map((each) => ({
          ...own,
          ...each,
          rank: row.places[each.family]?.[id],
          deviation: row.deviations?.[each.family]?.[id],
        }));
      const { rank, interval: [low, high] = [], deviation, meanRank, winRate, versus } = row.statistics[id] ?? {};
      const [gold, silver, bronze] = row.statistics[id]?.medals ?? [];
      const tests = { mean_rank: meanRank, win_rate: winRate, p_against_leader: versus?.p };
      const costs = { cases: cases?.have, failed: cases?.failed, seconds, hardware, lines };
      return [{ ...own, ...row.overall, rank, low, high, deviation, gold, silver, bronze, ...tests, ...costs }];
    });
    const apart = board.apart.flatMap(({ name, evidence, reason, sources, overall, families }) => {
      const own = {
        ...common,
        name,
        evidence,
        notes: `Set apart. ${reason}`,
        source: sources.map(({ cite }) => cite).join("; "),
      };
      return (view.families ? ofFamilies(families) : [overall]).map((each) => ({ ...own, ...each }));
    });
    return [...ranked, ...apart];
  });
  const middle = view.families
    ? ["family", "family_coverage", ...metrics, "deviation"]
    : [
        ...metrics,
        ..."low high deviation gold silver bronze mean_rank win_rate p_against_leader cases failed seconds hardware lines".split(
          " ",
        ),
      ];
  const columns = ["rank", "name", "evidence", ...middle, "board", "coverage", "notes", "source"];
  return stringify(lines, { header: true, columns, escape_formulas: true });
}
