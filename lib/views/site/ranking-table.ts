import type { Row } from "../../ranking/standings.ts";
import { duration, figure } from "../../system/figures.ts";
import type { Place } from "./addresses.ts";
import { deviationText, familiesOn, intervalText, overallTitle, pText, rankOf, signed } from "./labels.ts";
import { isNumber, rangeOf, spanStyle } from "./scale.ts";
import { type Cell, type Column, numberCell, scaleHeading, tableOf, textCell } from "./table.ts";

export function rankingTable(place: Place) {
  return tableOf(
    place,
    [...figureColumns(place), ...recordColumns(place), ...otherMetrics(place)],
    (row) => rankOf(row, place),
    place.board.rows,
  );
}

/** The chosen metric, and how far to trust it. */
function figureColumns(place: Place): Column[] {
  const { id, overallBetter: better } = place.metric;
  const of = (row: Row) => row.statistics[id] as Row["statistics"][string] | undefined;
  const ends = place.board.rows.flatMap((row) => [row.overall[id], ...(of(row)?.interval ?? [])]);
  const range = rangeOf(ends.filter(isNumber), better);
  const versus = (row: Row): Cell | undefined => {
    if (place.board.comparisons[id]?.leader === row.id) return { text: "leader", value: 2, class: "soft" };
    const { p, tied, difference } = of(row)?.versus ?? {};
    if (p === undefined) return undefined;
    const title = difference && `95% interval of the difference: ${difference.map(signed).join(" to ")}`;
    return { text: pText(p), value: p, tag: tied ? "tied" : undefined, title, class: "soft" };
  };
  return [
    { title: overallTitle(place), key: id, better, cell: (row) => numberCell(row.overall[id], figure, "chosen") },
    { title: "SD", hint: "Over seeds, or as quoted", cell: (row) => textCell(deviationText(of(row)?.deviation)) },
    { title: "95% interval", cell: (row) => textCell(intervalText(of(row)?.interval)) },
    {
      ...(ends.some(isNumber) ? scaleHeading(range) : { title: "Why it has no rank" }),
      cell(row) {
        // The stored reason is about the first metric.
        const reason = place.metric === place.standings.metrics[0] ? row.unranked : undefined;
        if (rankOf(row, place) === null)
          return { text: reason ?? `It lacks ${place.metric.title} for some or all cases.`, class: "why" };
        const span = spanStyle(range, row.overall[id], of(row)?.interval);
        return span ? { span } : { text: "off the scale", class: "why" };
      },
    },
    { title: "Against", detail: "the leader", key: "p", better: "higher", cell: versus },
  ];
}

/** Where it wins, what it covers and what it costs. */
function recordColumns({ board, metric: { id } }: Place): Column[] {
  const medals = (row: Row): Cell | undefined => {
    const [gold, silver, bronze] = row.statistics[id]?.medals ?? [0, 0, 0];
    if (gold + silver + bronze === 0) return undefined;
    return { text: `${gold} · ${silver} · ${bronze}`, value: gold * 1e8 + silver * 1e4 + bronze };
  };
  const families = familiesOn(board).length;
  const covered = (row: Row): Cell => {
    if (row.cases) {
      const { have, failed } = row.cases;
      return {
        text: `${have}/${board.coverage.have}`,
        value: have,
        tag: failed ? `${failed} failed` : undefined,
        class: "soft",
      };
    }
    const have = Object.values(row.families).filter((scores) => isNumber(scores[id])).length;
    return { text: have ? `${have}/${families} families` : "overall only", class: "soft" };
  };
  const time = (row: Row): Cell | undefined =>
    isNumber(row.seconds) && row.hardware !== board.hardware
      ? { text: `(${duration(row.seconds)})`, title: `On other hardware: ${row.hardware}`, class: "soft" }
      : numberCell(row.seconds, duration);
  return [
    { title: "Evidence", cell: (row) => ({ tag: row.evidence }) },
    {
      title: "Mean",
      detail: "rank",
      key: "mean-rank",
      cell: (row) => numberCell(row.statistics[id]?.meanRank, (value) => figure(value, 1)),
    },
    {
      title: "Win",
      detail: "rate",
      key: "win-rate",
      better: "higher",
      cell: (row) => numberCell(row.statistics[id]?.winRate, (value) => `${figure(100 * value, 0)}%`),
    },
    { title: "Medals", key: "medals", better: "higher", detail: "1st · 2nd · 3rd", cell: medals },
    { title: "Coverage", key: "coverage", better: "higher", cell: covered },
    { title: "Time", key: "time", cell: time },
    { title: "Lines", key: "lines", cell: (row) => numberCell(row.lines, String) },
  ];
}

function otherMetrics(place: Place): Column[] {
  return place.standings.metrics
    .filter((metric) => metric !== place.metric)
    .map((metric) => ({
      title: metric.title,
      detail: place.standings.task.aggregate === "skill" ? "skill" : undefined,
      key: metric.id,
      better: metric.overallBetter,
      cell: (row) =>
        numberCell(row.overall[metric.id], figure, rankOf(row, { ...place, metric }) === 1 ? "best" : undefined),
    }));
}
