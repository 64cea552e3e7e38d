import * as Plot from "@observablehq/plot";
import { figure } from "../../system/figures.ts";
import { BLUE, draw, INK, MUTED, shortened } from "./draw.ts";

export interface MeanRank {
  name: string;
  meanRank: number;
}

const LINE = 18;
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
export function criticalDifferenceChart(methods: MeanRank[], criticalDifference: number): string {
  const sorted = methods.toSorted((a, b) => a.meanRank - b.meanRank);
  const ranks = sorted.map(({ meanRank }) => meanRank);
  const domain = [Math.floor(ranks[0]), Math.max(Math.ceil(ranks[ranks.length - 1]), Math.floor(ranks[0]) + 1)];
  const bars = cliques(ranks, criticalDifference).map(([first, last], at) => ({
    from: ranks[first],
    to: ranks[last],
    y: 10 + BAR * at,
  }));
  const half = Math.ceil(sorted.length / 2);
  const wide = sorted.length > MOST_IN_A_COLUMN;
  const letters = Math.min(wide ? 26 : 19, Math.max(...sorted.map(({ name }) => name.length)));
  const margin = 18 + 8 * letters;
  const top = 32 + BAR * bars.length;
  const leaders = sorted.map(({ name, meanRank }, at) => ({
    name,
    meanRank,
    edge: domain[at < half ? 0 : 1],
    y: top + LINE * (at < half ? at : sorted.length - 1.5 - at),
  }));
  const depth = top + LINE * (half - 1);
  const text = { x: "edge", y: "y", text: ({ name }: MeanRank) => shortened(name, letters), fill: INK };
  const title = ({ name, meanRank }: MeanRank) => `${name}: mean rank ${figure(meanRank, 2)}`;
  const thin = { stroke: MUTED, strokeWidth: 0.7 };
  return draw(`Critical-difference diagram. ${title(sorted[0])}, the best of ${sorted.length}`, {
    marginTop: 48,
    marginBottom: 12,
    width: wide ? 1100 : 560,
    marginLeft: margin,
    marginRight: margin,
    height: 60 + depth,
    x: {
      axis: "top",
      domain,
      ticks: Math.min(5, domain[1] - domain[0]),
      tickFormat: "d",
      label: "Mean rank",
      labelAnchor: "center",
      labelArrow: "none",
    },
    y: { axis: null, domain: [depth, 0] },
    marks: [
      Plot.ruleY([0], { stroke: MUTED }),
      Plot.ruleX(leaders, { x: "meanRank", y1: 0, y2: "y", ...thin }),
      Plot.ruleY(leaders, { y: "y", x1: "meanRank", x2: "edge", ...thin }),
      Plot.ruleY(bars, { y: "y", x1: "from", x2: "to", stroke: BLUE, strokeWidth: 3.5, strokeLinecap: "round" }),
      Plot.text(leaders.slice(0, half), { ...text, title, textAnchor: "end", dx: -6 }),
      Plot.text(leaders.slice(half), { ...text, title, textAnchor: "start", dx: 6 }),
    ],
  });
}
