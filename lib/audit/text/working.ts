import type { Working } from "../../kinds/auditor.ts";
import { figure } from "../../system/figures.ts";
import { andMore, styled, textTable } from "../../views/text.ts";

const MOST_ROWS = 40;

/** One step of `score --explain`. A column of whole numbers has no decimals. */
export function workingText({ title, note, columns, rows }: Working): string[] {
  const shown = rows.slice(0, MOST_ROWS);
  const whole = columns.map((_, at) => shown.every((row) => Number.isInteger(row[at])));
  const cells = shown.map((row) =>
    row.map((cell, at) => (typeof cell === "string" ? cell : figure(cell, whole[at] ? 0 : 6))),
  );
  const align = columns.map((_, at) => (typeof shown[0]?.[at] === "string" ? "l" : "r")).join("");
  return [
    "",
    styled("bold", title),
    ...(note ? [note] : []),
    ...(rows.length > 0 ? textTable([columns, ...cells], align) : ["There are none."]),
    ...andMore(rows, shown),
  ];
}
