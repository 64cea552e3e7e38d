// A board's charts, for the site and for a paper alike. Each is a drawing with its caption, or the reason why there is none.
import { sum } from "simple-statistics";
import { LEVEL } from "../../ranking/standings.ts";
import type { Versus } from "../../ranking/versus.ts";
import { abridge } from "../../system/errors.ts";
import { figure } from "../../system/figures.ts";
import { titleOf } from "../board-table.ts";
import { heatOf } from "../heat.ts";
import { versusSentence, versusTable } from "../versus-table.ts";
import { figureIn, pText, titleIn, type View, viewsOf } from "../view.ts";
import { criticalDifferenceChart } from "./critical-difference.ts";
import { estimatesChart, MOST_ESTIMATORS } from "./estimates.ts";
import { familiesChart, mostMethodsIn } from "./families.ts";
import { paretoChart, type Timed } from "./pareto.ts";
import { versusChart } from "./versus.ts";

export interface Drawn {
  svg: string;
  caption: string;
}

/** Names the board's rows that a chart lacks. */
function leftOut({ board }: View, shown: { name: string }[], why: string): string {
  const names = board.rows.map(({ name }) => name).filter((name) => !shown.some((each) => each.name === name));
  return names.length > 0 ? ` Not shown, ${why}: ${abridge(names, 4)}.` : "";
}

export function meanRanksIn({ board, metric }: View) {
  return board.rows.flatMap(({ name, statistics }) => {
    const meanRank = statistics[metric.id]?.meanRank;
    return meanRank === undefined ? [] : { name, meanRank };
  });
}

/** The ranked programs that were timed on the board's machine. */
export function timedIn(view: View): Timed[] {
  return view.board.rows.flatMap((row) => {
    const [{ name, seconds, hardware }, value] = [row, figureIn(view, row)];
    return seconds !== undefined && value !== undefined && hardware === view.board.hardware
      ? { name, seconds, value }
      : [];
  });
}

function cd(view: View, width: number): Drawn | string {
  const { friedman, over, count } = view.board.comparisons[view.metric.id] ?? {};
  if (!friedman) return "A critical-difference diagram needs three methods with figures on the same cases or families.";
  const methods = meanRanksIn(view);
  const test = `Friedman's test gives ${pText(friedman.p)}${friedman.p >= LEVEL ? ", so the order may be chance" : ""}.`;
  return {
    svg: criticalDifferenceChart(methods, friedman.criticalDifference, width),
    caption: `Mean ranks by ${view.metric.title} among these ${methods.length} methods, over ${count} ${over}, best on the left. A bar joins methods within Nemenyi's critical difference of ${figure(friedman.criticalDifference, 2)} (5% level). ${test}${leftOut(view, methods, "for lack of figures")}`,
  };
}

function time(view: View, width: number): Drawn | string {
  const points = timedIn(view);
  if (points.length < 2)
    return "Accuracy against time needs two ranked programs that were timed on one machine. Quoted figures come without a time.";
  return {
    svg: paretoChart(points, titleIn(view), view.metric.overallBetter, width),
    caption: `${titleIn(view)} against the program's own time over all the cases, on ${view.board.hardware}. Better is up. The line joins the Pareto front: nothing is both faster and better than a filled point.${leftOut(view, points, "for lack of a figure or of a time on that machine")}`,
  };
}

function families(view: View, width: number): Drawn | string {
  const { title, better } = view.metric;
  const { columns, rows } = heatOf(view);
  if (rows.length === 0) return `No method has ${title} for a whole family.`;
  if (rows.length > mostMethodsIn(width))
    return `At this width the chart has room for ${mostMethodsIn(width)} methods, and there are ${rows.length}. Choose some with --only, or give a greater --width.`;
  const shown = rows.map(({ row }) => row);
  const [names, cells] = [shown.map(({ name }) => name), rows.map((each) => each.cells)];
  return {
    svg: familiesChart(
      names,
      columns.map((column) => column.title),
      cells,
      title,
      width,
    ),
    caption: `${title} in each family, where ${better} is better. Each family is shaded from its worst figure (light) to its best (dark, framed) among these ${rows.length} methods.${leftOut(view, shown, "for lack of figures")}`,
  };
}

function estimates(view: View, width: number): Drawn | string {
  const { curve, rows } = view.board;
  if (!curve) return "These cases have no true curve to draw estimates against. Those of jump-dfr have one.";
  const all = rows.filter((row) => row.estimates);
  const shown = all.slice(0, MOST_ESTIMATORS);
  if (shown.length === 0)
    return "No method has estimates for a whole family. Submit a program, with --replace if it has an entry.";
  const gaps = shown.flatMap(({ name, estimates = {} }) => {
    const total = (key: "count" | "notFinite") => sum(Object.values(estimates).map((each) => each[key]));
    return total("notFinite") > 0 ? `${total("notFinite")} of ${total("count")} for ${name}` : [];
  });
  const notFinite = gaps.length > 0 ? ` Estimates that are not finite or failed count as ∞: ${gaps.join(", ")}.` : "";
  const beyond = all.length > shown.length ? ` Only the first ${shown.length} of ${all.length} methods are drawn.` : "";
  return {
    svg: estimatesChart(curve, shown, width),
    caption: `${curve.quantity}, true (line) and estimated. ${curve.summary} A mark is the median over a family's cases, and its bar spans the quartiles; methods stand side by side, with a level line at the true value.${notFinite}${beyond}${leftOut(view, all, "for lack of estimates")}`,
  };
}

export const CHARTS_OF_BOARD = { cd, time, families, estimates };

/** As a figure of a paper, whose caption has to name the board too. */
export function boardFigure(chart: keyof typeof CHARTS_OF_BOARD, view: View, width: number): Drawn | string {
  const drawn = CHARTS_OF_BOARD[chart](view, width);
  return typeof drawn === "string" ? drawn : { ...drawn, caption: `${titleOf(view)}. ${drawn.caption}` };
}

export function pairFigure(versus: Versus, width: number): Drawn | string {
  const { cases, families, standings } = versus;
  const [{ metric }] = viewsOf(standings);
  const pairs =
    cases.length > 0
      ? cases.map((each) => ({ ...each, name: each.case }))
      : families.map((each) => ({ ...each, name: each.family }));
  if (pairs.length === 0) return `${versus.a} and ${versus.b} share no figure for a case or a family.`;
  const { title } = versusTable(versus);
  const scales = metric.better === "lower" ? " The scales are square roots." : "";
  return {
    svg: versusChart(pairs, versus, metric, width),
    caption: `${title}. A dot is a ${cases.length > 0 ? "case" : "family"}, and is filled where ${versus.a} wins.${scales} ${versusSentence(versus)}`,
  };
}
