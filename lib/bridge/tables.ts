// Results as columns by name, which is what a DataFrame is made from.
import type { RunSummary } from "../ranking/run-summary.ts";
import type { Standings } from "../ranking/standings.ts";
import { needNamed } from "../system/errors.ts";
import { recordOf } from "../system/group.ts";
import { records } from "../views/csv.ts";
import { viewsOf } from "../views/view.ts";

/** A column of numbers has NaN where one is missing. Those named in `numeric` are numbers even when all are. */
export function table(rows: object[], names = Object.keys(rows[0] ?? {}), numeric: string[] = []) {
  return recordOf(names, (name) => {
    const cells = rows.map((row) => (row as Record<string, unknown>)[name] ?? null);
    const hasNumbers = numeric.includes(name) || cells.some((cell) => typeof cell === "number");
    const isWhole = !numeric.includes(name) && cells.every(Number.isInteger);
    return hasNumbers && !isWhole ? Float64Array.from(cells, (cell) => (cell ?? Number.NaN) as number) : cells;
  });
}

/** The lines of `rank --format csv`. */
export function standingsTable(standings: Standings, id = standings.metrics[0].id, byFamily = false) {
  const metric = needNamed("metric", id, standings.metrics);
  const { lines, columns } = records(
    viewsOf(standings).map((view) => ({ ...view, metric })),
    byFamily,
  );
  const words = ["name", "evidence", "family", "family_coverage", "hardware", "board", "coverage", "notes", "source"];
  return table(
    lines,
    columns,
    columns.filter((name) => !words.includes(name)),
  );
}

export function runTables({ program, overall, families, cases, seconds, sandboxed }: RunSummary) {
  const ids = Object.keys(overall);
  const byCase = Object.entries(cases).map(([id, result]) => ({ case: id, ...result, ...result.metrics }));
  const byFamily = Object.entries(families).map(([family, scores]) => ({ family, ...scores }));
  const group = byCase.some((each) => each.group) ? ["group"] : [];
  return {
    ...{ program, overall, seconds, sandboxed },
    cases: table(byCase, ["case", "family", ...group, "status", ...ids, "seconds", "message"], [...ids, "seconds"]),
    families: table(byFamily, ["family", ...ids], ids),
  };
}
