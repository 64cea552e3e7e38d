import * as Plot from "@observablehq/plot";
import { sum } from "simple-statistics";
import { figure } from "../../system/figures.ts";
import { BLUE, draw, INK, LINE, linesIn, MUTED, widthOf } from "./draw.ts";

export interface MeanRank {
  name: string;
  meanRank: number;
}

const BAR = 7;
/** More methods than this take the width of the page. */
export const MOST_IN_A_COLUMN = 12;

/** The longest runs of sorted mean ranks that span less than the critical difference, as first and last index. */
export function cliques(meanRanks: number[], criticalDifference: number): [number, number][] {
  const runs: [number, number][] = [];
  for (const [first, rank] of meanRanks.entries()) {
    const last = meanRanks.findLastIndex((other) => other - rank < criticalDifference);
    if (last > Math.max(first, runs.at(-1)?.[1] ?? 0)) runs.push([first, last]);
  }
  return runs;
}

/** Demšar's diagram (JMLR 2006): methods on an axis of mean rank, with a bar over each group that is tied. */
export function criticalDifferenceChart(methods: MeanRank[], criticalDifference: number, width: number): string {
  const sorted = methods.toSorted((a, b) => a.meanRank - b.meanRank);
  const ranks = sorted.map(({ meanRank }) => meanRank);
  const domain = [Math.floor(ranks[0]), Math.max(Math.ceil(ranks[ranks.length - 1]), Math.floor(ranks[0]) + 1)];
  const bars = cliques(ranks, criticalDifference).map(([first, last], at) => ({
    from: ranks[first],
    to: ranks[last],
    y: 10 + BAR * at,
  }));
  const half = Math.ceil(sorted.length / 2);
  const lines = sorted.map(({ name }) => linesIn(name, Math.min(0.3 * width, 260)));
  const sides = [[...lines.keys()].slice(0, half), [...lines.keys()].slice(half).reverse()];
  const margins = sides.map((side) => 12 + Math.max(...side.flatMap((at) => lines[at].map(widthOf))));
  const top = 18 + BAR * bars.length;
  const heightOf = (at: number) => lines[at].length * LINE + 2;
  // The lines of the right side lie a little lower, so that two which meet are not read as one.
  const [left, right] = sides.map((side, edge) =>
    side.map((at, place) => ({
      ...sorted[at],
      label: lines[at].join("\n"),
      edge: domain[edge],
      y: top + 5 * edge + sum(side.slice(0, place).map(heightOf)) + heightOf(at) / 2,
    })),
  );
  const leaders = [...left, ...right];
  const depth = top + 5 + Math.max(...sides.map((side) => sum(side.map(heightOf))));
  const text = { x: "edge", y: "y", text: "label", fill: INK };
  const title = ({ name, meanRank }: MeanRank) => `${name}: mean rank ${figure(meanRank, 2)}`;
  const thin = { stroke: MUTED, strokeWidth: 0.9 };
  return draw(`Critical-difference diagram. ${title(sorted[0])}, the best of ${sorted.length}`, {
    marginTop: 48,
    marginBottom: 2,
    width,
    marginLeft: margins[0],
    marginRight: margins[1],
    height: 50 + depth,
    x: {
      axis: "top",
      domain,
      ticks: Math.min(5, domain[1] - domain[0]),
      tickFormat: "d",
      label: `Mean rank (critical difference ${figure(criticalDifference, 2)})`,
      labelAnchor: "center",
      labelArrow: "none",
    },
    y: { axis: null, domain: [depth, 0] },
    marks: [
      Plot.ruleY([0], { stroke: MUTED }),
      Plot.ruleX(leaders, { x: "meanRank", y1: 0, y2: "y", ...thin }),
      Plot.ruleY(leaders, { y: "y", x1: "meanRank", x2: "edge", ...thin }),
      Plot.ruleY(bars, { y: "y", x1: "from", x2: "to", stroke: BLUE, strokeWidth: 3.5, strokeLinecap: "round" }),
      Plot.text(left, { ...text, title, textAnchor: "end", dx: -6 }),
      Plot.text(right, { ...text, title, textAnchor: "start", dx: 6 }),
    ],
  });
}
