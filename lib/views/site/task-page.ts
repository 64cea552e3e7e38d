import type { Apart } from "../../ranking/standings.ts";
import { duration, figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { criticalDifferenceChart, MOST_IN_A_COLUMN } from "../charts/critical-difference.ts";
import { paretoChart, paretoFront } from "../charts/pareto.ts";
import { boardPath, metricPath, type Page, type Place } from "./addresses.ts";
import { downloadsOf } from "./downloads.ts";
import { heatMap } from "./heat-map.ts";
import { boardView, extentOf, isPartial, isTop, overallTitle, podiumOf, pText, rankedOn, rankOf } from "./labels.ts";
import { rankingTable } from "./ranking-table.ts";
import { isNumber } from "./scale.ts";
import { checkedSource, notesOf, sourcesOf } from "./sources.ts";
import { verdictOf } from "./verdict.ts";

/** A board under one metric. Each metric has a page of its own, so that switching needs no script. */
export function taskPage(place: Place): Page {
  const { standings, board, metric } = place;
  const { task } = standings;
  const downloads = downloadsOf(place);
  const verdict = verdictOf(place);
  const withRanks = [board, ...standings.boards].find((each) => rankedOn({ ...place, board: each }).length > 0);
  const evidence = new Set(board.rows.map((row) => row.evidence));
  const view = {
    ...boardView(place),
    title: `${task.title}${isPartial(board) ? ` (${extentOf(board)})` : ""}, by ${metric.title}`,
    description: verdict,
    verdict,
    metric: { ...metric, overallTitle: overallTitle(place), href: metricPath(task.kind, metric.id) },
    boards: tabs(standings.boards, board, (each) => [
      isPartial(each) ? `${each.title}: ${extentOf(each)}` : `All ${extentOf(each)}`,
      boardPath({ ...place, board: each }),
    ]),
    metrics: tabs(standings.metrics, metric, (each) => [each.title, boardPath({ ...place, metric: each })]),
    instead: withRanks && withRanks !== board ? boardView({ ...place, board: withRanks }) : undefined,
    podium: podiumOf(place),
    leaderNotes: notesOf(board.rows.filter((row) => rankOf(row, place) === 1)),
    table: rankingTable(place),
    choices: [
      ...(evidence.size > 1 ? [...evidence].sort().map((value) => ({ value, title: `Evidence: ${value}` })) : []),
      ...(board.rows.some((row) => isTop(row, place)) ? [{ value: "top", title: "Tied with the leader" }] : []),
    ],
    hardware: board.hardware,
    heat: heatMap(place),
    cost: costView(place),
    ranks: ranksView(place),
    apart: apartView(place),
    notes: notesOf(board.rows),
    sources: sourcesOf(board.rows),
    downloads: downloads.filter(({ families }) => !families),
    familyDownloads: downloads.filter(({ families }) => families),
  };
  return { path: boardPath(place), template: "task", view, downloads };
}

function tabs<Item>(items: Item[], current: Item, link: (item: Item) => [title: string, href: string]) {
  if (items.length < 2) return [];
  return items.map((item) => ({ title: link(item)[0], href: link(item)[1], current: item === current }));
}

function costView(place: Place) {
  const { board, metric } = place;
  const points = board.rows.flatMap(({ name, seconds, hardware, overall: { [metric.id]: value } }) =>
    isNumber(seconds) && isNumber(value) && hardware === board.hardware ? [{ name, seconds, value }] : [],
  );
  if (points.length < 2) return undefined;
  const front = paretoFront(points, metric.overallBetter).map(({ name, seconds, value }) => ({
    name,
    time: duration(seconds),
    value: figure(value),
  }));
  return { count: points.length, front, svg: paretoChart(points, overallTitle(place), metric.overallBetter) };
}

function ranksView({ board, metric }: Place) {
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
function apartView({ standings, board, metric }: Place) {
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
