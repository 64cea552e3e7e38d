// A board's tables as `table.hbs` and `heat-map.hbs` show them.
import { extentOf } from "../../ranking/coverage.ts";
import type { Row } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import { type Cell, type Column, columnsOf, familyColumns, otherMetrics } from "../columns.ts";
import { tableOf } from "../table.ts";
import { betterIn, familiesOn, figureIn, rankIn, rowsIn, type View } from "../view.ts";
import { familyPath } from "./addresses.ts";
import { labelOf, rankView } from "./labels.ts";
import { isNumber, percentIn, rangeOf, spanStyle } from "./scale.ts";

export function rankingTable(view: View) {
  const { figure, deviation, interval, versus, evidence, meanRank, winRate, medals, coverage, time, lines, weights } =
    columnsOf(view);
  const [scale, others] = [scaleColumn(view), otherMetrics(view)];
  const overall = [interval, scale, versus, evidence, meanRank, winRate, medals, coverage, time, lines, weights];
  const { columns, rows } = tableOf(view, [
    figure,
    deviation,
    ...(view.family === undefined ? overall : [scale]),
    ...others,
  ]);
  const soft: Column[] = [deviation, interval, versus, coverage];
  function classOf(column: Column, { place, value, title }: Cell): string | undefined {
    if (column === scale) return title === undefined ? undefined : "why";
    if (soft.includes(column) || value === undefined) return "soft";
    return column === figure ? "chosen" : place === 1 ? "best" : undefined;
  }
  return {
    columns,
    rows: rows.map(({ row, cells }) => ({
      ...labelOf(view, row),
      ...rankView(rankIn(view, row)),
      cells: cells.map((cell, at) => ({ ...cell, class: classOf(columns[at], cell) })),
    })),
  };
}

/** Each figure and its interval drawn on one scale, or why there is no figure. */
function scaleColumn(view: View): Column & { ends?: string[] } {
  const { metric, family, standings } = view;
  const intervalOf = (row: Row) => (family === undefined ? row.statistics[metric.id]?.interval : undefined);
  const ends = rowsIn(view).flatMap((row) => [figureIn(view, row), ...(intervalOf(row) ?? [])].filter(isNumber));
  const range = rangeOf(ends, betterIn(view));
  function cell(row: Row): Cell & { span?: string } {
    const span = spanStyle(range, figureIn(view, row), intervalOf(row));
    // The stored reason is about the first metric.
    const stored = metric === standings.metrics[0] && family === undefined && row.unranked;
    const why = rankIn(view, row) ? "off the scale" : stored || `It lacks ${metric.title} for some or all cases.`;
    return span ? { text: "", span } : { text: why, title: why };
  }
  return ends.length > 0
    ? { title: "Drawn on the scale", ends: range.map((end) => figure(end)), cell }
    : { title: "Why it has no rank", cell };
}

/** Methods by family, as a table, so that it can be read aloud, sorted and copied. Each column has its own scale. */
export function heatMap(view: View) {
  const { board, metric } = view;
  const columns = familyColumns(view);
  const rows = rowsIn(view)
    .map((row) => ({ row, cells: columns.map((column) => column.cell(row)) }))
    .filter(({ cells }) => cells.some(Boolean));
  const ranges = columns.map((_, at) =>
    rangeOf(
      rows.flatMap(({ cells }) => cells[at]?.value ?? []),
      metric.better,
      1,
    ),
  );
  const shaded = ({ text, value, place, notes = [] }: Cell = {}, at: number) => {
    const percent = Math.round(percentIn(ranges[at], value ?? 0));
    const note = notes.map((each) => each.text).join(" ");
    return { text, heat: metric.better === "higher" ? percent : 100 - percent, medal: rankView(place).medal, note };
  };
  return {
    families: familiesOn(board).map((name) => ({
      name,
      href: familyPath(view, name),
      extent: familyExtent(view, name),
    })),
    rows: rows.map(({ row, cells }) => ({
      ...labelOf(view, row),
      ...rankView(rankIn(view, row)),
      cells: cells.map(shaded),
    })),
    noted: rows.some(({ cells }) => cells.some((cell) => cell?.notes?.length)),
  };
}

/** A family's cases on the board, where they are known. */
export function familyExtent({ board: { coverage } }: View, family: string): string | undefined {
  return coverage.unit === "families" ? undefined : extentOf(coverage.families[family]);
}
