import type { Row } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import type { Place } from "./addresses.ts";
import { inOrder, labelOf, rankView } from "./labels.ts";
import { isNumber } from "./scale.ts";

/** `value` is what sorting goes by. */
export interface Cell {
  text?: string;
  value?: number | null;
  class?: string;
  title?: string;
  span?: string;
  tag?: string;
}

/** A column with a key can be sorted. */
export interface Column {
  title: string;
  key?: string;
  better?: "higher" | "lower";
  hint?: string;
  /** A second line under the title. */
  detail?: string;
  /** Of the scale that the cells are drawn on, shown in place of the title. */
  ends?: string[];
  cell(row: Row): Cell | undefined;
}

/** What `table.hbs` shows. A column in which no row has anything is left out. */
export function tableOf(
  place: Place,
  columns: Column[],
  rank: (row: Row) => number | null | undefined,
  rows: Row[],
  family?: string,
) {
  const ordered = inOrder(rows, rank);
  const filled = columns
    .map(({ cell, ...column }) => ({ column, cells: ordered.map(cell) }))
    .filter(({ cells }) => cells.some(Boolean));
  return {
    columns: filled.map(({ column }) => column),
    rows: ordered.map((row, at) => ({
      ...labelOf(row, place, family),
      ...rankView(rank(row)),
      cells: filled.map(({ cells }) => cells[at] ?? {}),
    })),
  };
}

export function numberCell(
  value: number | null | undefined,
  text: (value: number) => string = figure,
  kind?: string,
): Cell | undefined {
  return isNumber(value) ? { value, text: text(value), class: kind } : undefined;
}

export const scaleHeading = (range: number[]) => ({
  title: "Drawn on the scale",
  ends: range.map((end) => figure(end)),
});

export const textCell = (text?: string): Cell | undefined => (text ? { text, class: "soft" } : undefined);
