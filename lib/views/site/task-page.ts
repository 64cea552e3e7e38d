import { extentOf } from "../../ranking/coverage.ts";
import type { Apart } from "../../ranking/standings.ts";
import { duration, figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { criticalDifferenceChart, MOST_IN_A_COLUMN } from "../charts/critical-difference.ts";
import { paretoChart, paretoFront } from "../charts/pareto.ts";
import { pText, rankedIn, rankIn, titleIn, type View } from "../view.ts";
import { boardPath, metricPath, type Page } from "./addresses.ts";
import { downloadsOf } from "./downloads.ts";
import { boardView, isPartial, isTop, podiumOf } from "./labels.ts";
import { isNumber } from "./scale.ts";
import { checkedSource, notesOf, sourcesOf } from "./sources.ts";
import { heatMap, rankingTable } from "./tables.ts";
import { verdictOf } from "./verdict.ts";

/** A board under one metric. Each metric has a page of its own, so that switching needs no script. */
export function taskPage(view: View): Page {
  const { standings, board, metric } = view;
  const { task } = standings;
  const { downloads, familyDownloads } = downloadsOf(view);
  const verdict = verdictOf(view);
  const withRanks = [board, ...standings.boards].find((each) => rankedIn({ ...view, board: each }).length > 0);
  const evidence = new Set(board.rows.map((row) => row.evidence));
  const content = {
    ...boardView(view),
    title: `${task.title}${isPartial(board) ? ` (${extentOf(board.coverage)})` : ""}, by ${metric.title}`,
    description: verdict,
    verdict,
    metric: { ...metric, overallTitle: titleIn(view), href: metricPath(task.kind, metric.id) },
    boards: tabs(standings.boards, board, (each) => [
      isPartial(each) ? `${each.title}: ${extentOf(each.coverage)}` : `All ${extentOf(each.coverage)}`,
      boardPath({ ...view, board: each }),
    ]),
    metrics: tabs(standings.metrics, metric, (each) => [each.title, boardPath({ ...view, metric: each })]),
    instead: withRanks && withRanks !== board ? boardView({ ...view, board: withRanks }) : undefined,
    podium: podiumOf(view),
    leaderNotes: notesOf(board.rows.filter((row) => rankIn(view, row) === 1)),
    table: rankingTable(view),
    choices: [
      ...(evidence.size > 1 ? [...evidence].sort().map((value) => ({ value, title: `Evidence: ${value}` })) : []),
      ...(board.rows.some((row) => isTop(view, row)) ? [{ value: "top", title: "Tied with the leader" }] : []),
    ],
    hardware: board.hardware,
    heat: heatMap(view),
    cost: costView(view),
    ranks: ranksView(view),
    apart: apartView(view),
    notes: notesOf(board.rows),
    sources: sourcesOf(board.rows),
    downloads,
    familyDownloads,
  };
  return { path: boardPath(view), template: "task", content, downloads: [...downloads, ...familyDownloads] };
}

function tabs<Item>(items: Item[], current: Item, link: (item: Item) => [title: string, href: string]) {
  if (items.length < 2) return [];
  return items.map((item) => ({ title: link(item)[0], href: link(item)[1], current: item === current }));
}

function costView(view: View) {
  const { board, metric } = view;
  const points = board.rows.flatMap(({ name, seconds, hardware, overall: { [metric.id]: value } }) =>
    isNumber(seconds) && isNumber(value) && hardware === board.hardware ? [{ name, seconds, value }] : [],
  );
  if (points.length < 2) return undefined;
  const front = paretoFront(points, metric.overallBetter).map(({ name, seconds, value }) => ({
    name,
    time: duration(seconds),
    value: figure(value),
  }));
  return { count: points.length, front, svg: paretoChart(points, titleIn(view), metric.overallBetter) };
}

function ranksView({ board, metric }: View) {
  const { friedman, over, count } = board.comparisons[metric.id] ?? {};
  if (!friedman) return undefined;
  const methods = board.rows.flatMap(({ name, statistics }) => {
    const meanRank = statistics[metric.id]?.meanRank;
    return isNumber(meanRank) ? [{ name, meanRank }] : [];
  });
  return {
    over: `${count} ${over}`,
    p: pText(friedman.p),
    wide: methods.length > MOST_IN_A_COLUMN,
    inconclusive: friedman.p >= 0.05,
    difference: figure(friedman.criticalDifference, 2),
    svg: criticalDifferenceChart(methods, friedman.criticalDifference),
  };
}

/** Each reason once, with the figures that it bears on. */
function apartView({ standings, board, metric }: View) {
  const figuresOf = ({ overall, families }: Apart) => {
    const cells = [["overall", overall] as const, ...Object.entries(families)];
    const shown = [metric, ...standings.metrics].find(({ id }) => cells.some(([, scores]) => isNumber(scores[id])));
    if (!shown) return undefined;
    const known = cells.filter(([, scores]) => isNumber(scores[shown.id]));
    return { metric: shown.title, cells: known.map(([name, scores]) => ({ name, value: figure(scores[shown.id]) })) };
  };
  return [...groupBy(board.apart, ({ reason }) => reason)].map(([reason, rows]) => {
    const sources = new Map(rows.flatMap((row) => row.sources).map((source) => [source.cite, checkedSource(source)]));
    return {
      reason,
      rows: rows.map((row) => ({ name: row.name, figures: figuresOf(row) })),
      sources: [...sources.values()],
    };
  });
}
