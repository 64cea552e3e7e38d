import type { Row } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import { spreadChart } from "../charts/spread.ts";
import { familyPath, type Page, type Place } from "./addresses.ts";
import { familyExtent } from "./heat-map.ts";
import { boardView, deviationText, familiesOn, inOrder, podiumOf } from "./labels.ts";
import { isNumber, rangeOf, spanStyle } from "./scale.ts";
import { type Column, numberCell, scaleHeading, tableOf, textCell } from "./table.ts";

export function familyPage(place: Place, family: string): Page {
  const { standings, board, metric } = place;
  const rank = (row: Row) => row.places[family]?.[metric.id];
  const rows = inOrder(board.rows, rank).filter((row) => Object.values(row.families[family] ?? {}).some(isNumber));
  const range = rangeOf(rows.map((row) => row.families[family][metric.id]).filter(isNumber), metric.better);
  const [first, ...others] = standings.metrics.map(
    ({ id, title, better }): Column => ({
      title,
      key: id,
      better,
      cell(row) {
        const kind = id === metric.id ? "chosen" : row.places[family]?.[id] === 1 ? "best" : undefined;
        return numberCell(row.families[family][id], figure, kind);
      },
    }),
  );
  const beside: Column[] = [
    {
      title: "SD",
      hint: "Over seeds, or as quoted",
      cell: (row) => textCell(deviationText(row.deviations?.[family]?.[metric.id])),
    },
    {
      ...scaleHeading(range),
      cell: (row) => ({ span: spanStyle(range, row.families[family][metric.id]) }),
    },
  ];
  const spreads = rows.flatMap(({ name, quartiles }) =>
    quartiles?.[family] ? [{ name, quartiles: quartiles[family] }] : [],
  );
  const view = {
    ...boardView(place),
    title: `${family} in ${standings.task.title}`,
    family,
    familyExtent: familyExtent(place, family),
    metric,
    families: familiesOn(board).map((title) => ({ title, href: familyPath(place, title), current: title === family })),
    podium: podiumOf(place, family),
    table: tableOf(place, [first, ...beside, ...others], rank, rows, family),
    spread: spreads.length > 0 ? spreadChart(spreads, metric.title) : undefined,
  };
  return { path: familyPath(place, family), template: "family", view };
}
