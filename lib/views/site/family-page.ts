import type { Row } from "../../ranking/standings.ts";
import { abridge } from "../../system/errors.ts";
import { groupBy } from "../../system/group.ts";
import { familiesOn, rankedIn, rankIn, type View } from "../view.ts";
import { familyPath, type Page } from "./addresses.ts";
import { downloadsOf } from "./downloads.ts";
import { boardName, boardView, podiumOf, tabs } from "./labels.ts";
import { familyExtent, rankingTable } from "./tables.ts";
import { verdictOf } from "./verdict.ts";

/** One family of a board under one metric. */
export function familyPage(overall: View, family: string): Page {
  const view = { ...overall, family };
  const { standings, board, metric } = view;
  const boards = standings.boards.filter((each) => each.coverage.families[family]?.have > 0);
  const table = rankingTable(view);
  const content = {
    ...boardView(view),
    title: `${family} in ${standings.task.title}, by ${metric.title}`,
    family,
    familyExtent: familyExtent(view, family),
    metric,
    boards: tabs(boards, board, (each) => [boardName(each), familyPath({ ...view, board: each }, family)]),
    metrics: tabs(standings.metrics, metric, (each) => [each.title, familyPath({ ...view, metric: each }, family)]),
    families: tabs(familiesOn(board), family, (each) => [each, familyPath(view, each)]),
    podium: podiumOf(view),
    verdict: verdictOf(view),
    table,
    hasSpread: table.rows.some(({ cells }) => cells.some(({ drawing }) => drawing === "box")),
    absent: absentFrom(view, family, boards),
    downloads: downloadsOf(view).familyDownloads,
  };
  return { path: familyPath(view, family), template: "family", content };
}

/** Everyone who has no rank in the family, by the reason, with a board that ranks them there if one does. */
function absentFrom(view: View, family: string, boards: View["board"][]) {
  const { board, metric } = view;
  const apart = board.apart.filter(({ families }) => families[family]?.[metric.id] !== undefined);
  const elsewhere = boards.map((each) => ({
    board: each,
    ids: new Set(rankedIn({ ...view, board: each }).map(({ id }) => id)),
  }));
  const whyOf = (row: Row) => {
    const own = board.apart.find(({ name, metrics }) => name === row.name && metrics?.includes(metric.id));
    if (own) return `Set apart. ${own.reason}`;
    const isRun = row.evidence !== "reported";
    return isRun
      ? `No ${metric.title} on some or all of these cases.`
      : `No ${metric.title} is quoted for all of this family.`;
  };
  const absent = [
    ...apart.map(({ name, reason }) => ({ name, reason: `Set apart. ${reason}`, other: undefined })),
    ...board.rows
      .filter((row) => !rankIn(view, row) && !apart.some(({ name }) => name === row.name))
      .map((row) => ({
        name: row.name,
        reason: whyOf(row),
        other: elsewhere.find(({ ids }) => ids.has(row.id))?.board,
      })),
  ];
  return [...groupBy(absent, ({ reason, other }) => reason + other?.id).values()].map((alike) => {
    const [{ reason, other }] = alike;
    const within = other && { ...view, board: other };
    const instead = within && { href: familyPath(within, family), extent: familyExtent(within, family) };
    return {
      names: abridge(
        alike.map(({ name }) => name),
        60,
      ),
      reason,
      instead,
    };
  });
}
