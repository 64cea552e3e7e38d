import { extentOf } from "../../ranking/coverage.ts";
import { duration, figure } from "../../system/figures.ts";
import { groupBy } from "../../system/group.ts";
import { shellWord } from "../../system/names.ts";
import { CHARTS_OF_BOARD, type Drawn, meanRanksIn, timedIn } from "../charts/board-charts.ts";
import { paretoFront } from "../charts/pareto.ts";
import { fieldText, openingView, rankedIn, rankIn, testedAgainst, titleIn, type View } from "../view.ts";
import { boardPath, metricPath, type Page, taskPath, versusPath } from "./addresses.ts";
import { downloadsOf } from "./downloads.ts";
import { boardName, boardView, isPartial, podiumOf, tabs } from "./labels.ts";
import { apartFigures, checkedSource, notesOf, sourcesOf } from "./sources.ts";
import { heatMap, rankingTable } from "./tables.ts";
import { verdictOf } from "./verdict.ts";

/** In pixels. More methods than `MOST_IN_A_COLUMN` take the width of the page. */
const [COLUMN, WIDE, MOST_IN_A_COLUMN] = [560, 1100, 12];

/** A board under one metric. Each metric has a page of its own, so that switching needs no script. */
export function taskPage(view: View): Page {
  const { standings, board, metric } = view;
  const { task } = standings;
  const { downloads, familyDownloads } = downloadsOf(view);
  const verdict = verdictOf(view);
  const opening = openingView(standings);
  const better = { ...view, board: opening.board };
  const evidence = new Set(board.rows.map((row) => row.evidence));
  const against = testedAgainst(view);
  const wide = meanRanksIn(view).length > MOST_IN_A_COLUMN;
  const chart = (drawn: Drawn | string) => (typeof drawn === "string" ? { caption: drawn } : drawn);
  const front = paretoFront(timedIn(view), metric.overallBetter);
  const choice = [task.id, "--board", board.id, "--metric", metric.id].map(shellWord).join(" ");
  const content = {
    ...boardView(view),
    title: `${task.title}${isPartial(board) ? ` (${extentOf(board.coverage)})` : ""}, by ${titleIn(view)}`,
    description: verdict,
    verdict,
    metric: { ...metric, overallTitle: titleIn(view), href: metricPath(task.kind, metric.id) },
    boards: tabs(standings.boards, board, (each) => [boardName(each), boardPath({ ...view, board: each })]),
    metrics: tabs(standings.metrics, metric, (each) => [each.title, boardPath({ ...view, metric: each })]),
    instead:
      board !== opening.board &&
      rankedIn(better).some(({ id }) => board.rows.some((row) => row.id === id && !rankIn(view, row)))
        ? { href: boardPath(better), extent: extentOf(opening.board.coverage), count: rankedIn(better).length }
        : undefined,
    podium: podiumOf(view),
    leaderNotes: notesOf(
      board.rows.filter((row) => rankIn(view, row) === 1),
      metric.id,
    ),
    table: rankingTable(view),
    field: fieldText(view),
    against: against && { name: against.row.name, isLeader: against.isLeader },
    choices: [
      ...(evidence.size > 1 ? [...evidence].sort().map((value) => ({ value, title: `Evidence: ${value}` })) : []),
      ...(against?.isLeader ? [{ value: "top", title: "Tied with the leader" }] : []),
    ],
    choice,
    versus: board.rows.length > 1 ? `${versusPath(view)}?metric=${encodeURIComponent(metric.id)}` : undefined,
    hardware: board.hardware,
    heat: heatMap(view),
    cost: {
      ...chart(CHARTS_OF_BOARD.time(view, COLUMN)),
      front: front.map(({ name, seconds, value }) => ({ name, time: duration(seconds), value: figure(value) })),
    },
    ranks: { ...chart(CHARTS_OF_BOARD.cd(view, wide ? WIDE : COLUMN)), wide },
    estimates: board.curve && { ...chart(CHARTS_OF_BOARD.estimates(view, COLUMN)), title: board.curve.quantity },
    apart: apartView(view),
    notes: notesOf(board.rows, metric.id),
    sources: sourcesOf(board.rows, standings.metrics),
    downloads,
    familyDownloads,
  };
  const also = board === opening.board && metric === opening.metric ? taskPath(standings) : undefined;
  return { path: boardPath(view), also, template: "task", content, downloads: [...downloads, ...familyDownloads] };
}

/** Each reason once, with the figures that it bears on. */
function apartView(view: View) {
  return [...groupBy(view.board.apart, ({ reason }) => reason)].map(([reason, rows]) => {
    const sources = new Map(rows.flatMap((row) => row.sources).map((source) => [source.cite, checkedSource(source)]));
    return { reason, rows: rows.map((row) => apartFigures(view, row)), sources: [...sources.values()] };
  });
}
