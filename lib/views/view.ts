// What a table or a page is about, and how its figures read in every format.
import { type Board, byRank, type MetricInfo, type Row, type Standings } from "../ranking/standings.ts";
import { figure } from "../system/figures.ts";

/** One board of a task under one metric, overall or in one family. */
export interface View {
  standings: Standings;
  board: Board;
  metric: MetricInfo;
  family?: string;
}

export function rankIn({ metric: { id }, family }: View, row: Row): number | undefined {
  return (family === undefined ? row.statistics[id]?.rank : row.places[family]?.[id]) ?? undefined;
}

export function figureIn({ metric: { id }, family }: View, row: Row): number | undefined {
  return (family === undefined ? row.overall : row.families[family])?.[id] ?? undefined;
}

export function deviationIn({ metric: { id }, family }: View, row: Row): number | undefined {
  return family === undefined ? row.statistics[id]?.deviation : row.deviations?.[family]?.[id];
}

export const betterIn = ({ metric, family }: View) => (family === undefined ? metric.overallBetter : metric.better);

/** What the view's figure is called. */
export function titleIn({ standings, metric, family }: View): string {
  return standings.task.aggregate === "skill" && family === undefined ? `${metric.title} skill` : metric.title;
}

/** Best first, and then those without a rank, in the board's order. A family has only those with a figure in it. */
export function rowsIn(view: View): Row[] {
  const rows = view.board.rows.filter(
    ({ families }) => view.family === undefined || Object.hasOwn(families, view.family),
  );
  return rows.sort((a, b) => byRank(rankIn(view, a), rankIn(view, b)));
}

export const rankedIn = (view: View): Row[] => rowsIn(view).filter((row) => rankIn(view, row));

/** Each of a task's boards, under the metric that ranks. */
export const viewsOf = (standings: Standings): View[] =>
  standings.boards.map((board) => ({ standings, board, metric: standings.metrics[0] }));

/** The families that the board has cases of. */
export function familiesOn({ coverage }: Board): string[] {
  return Object.keys(coverage.families).filter((family) => coverage.families[family].have > 0);
}

export const intervalText = (interval?: number[]) => interval?.map((end) => figure(end)).join(" to ");
export const signed = (value: number) => (value < 0 ? "−" : "+") + figure(Math.abs(value));
export const deviationText = (value?: number) => (value === undefined ? undefined : `±${figure(value)}`);
export const pText = (p: number) => (p < 0.001 ? "p < 0.001" : `p = ${figure(p)}`).replaceAll(" ", "\u00a0");
