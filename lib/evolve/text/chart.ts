import { figure } from "../../system/figures.ts";
import type { SearchSummary } from "../summary.ts";

const [WIDTH, HEIGHT] = [60, 8];
/** One for each run of a chart. */
export const MARKS = "*o+x#@%&ABCDEFGHIJKLMNPQRSTUVWYZ";

/** The best score so far against the number of attempts, in characters. Where runs meet, the first is drawn. */
export function curveChart(curves: SearchSummary["curve"][]): string[] {
  const ends = curves.flatMap((curve) => [curve[0].best, curve[curve.length - 1].best]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const last = Math.max(...curves.map(({ length }) => length - 1));
  const height = high > low ? HEIGHT : 1;
  const rows = Array.from({ length: height }, () => new Array<string>(WIDTH).fill(" "));
  for (const [run, curve] of [...curves.entries()].reverse()) {
    for (let column = 0; column < WIDTH; column++) {
      const point = curve[Math.round((column * last) / (WIDTH - 1))];
      if (point) rows[Math.round(((high - point.best) / (high - low || 1)) * (height - 1))][column] = MARKS[run];
    }
  }
  const labels = rows.map((_, at) => (at === 0 ? figure(high, 4) : at === height - 1 ? figure(low, 4) : ""));
  const margin = Math.max(...labels.map(({ length }) => length));
  return [
    ...rows.map((row, at) => `${labels[at].padStart(margin)} |${row.join("")}`.trimEnd()),
    `${" ".repeat(margin)} +${"-".repeat(WIDTH)}`,
    `${" ".repeat(margin)}  0${`${last} attempts`.padStart(WIDTH - 1)}`,
  ];
}
