import { headingOf, type PrintedCell, plainText, type Table } from "./table.ts";

const MEDALS = ["🥇", "🥈", "🥉"];

/** Text that Markdown and the HTML inside it leave as text. */
function escaped(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~&$!#]/g, "\\$&");
}

function cellOf({ place, deviation, marks, ...cell }: PrintedCell): string {
  const text = plainText(cell);
  const medal = place && place <= 3 ? `${MEDALS[place - 1]} ` : "";
  const shown = place === 1 ? `**${escaped(text)}**` : escaped(text);
  return `${medal}${shown}${deviation ? ` ${deviation}` : ""}${marks.length > 0 ? `<sup>${marks.join(",")}</sup>` : ""}`;
}

export function markdown({ title, caption, columns, rows, remarks }: Table): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [
    `### ${escaped(title)}\n`,
    ...(caption ? [`${escaped(caption)}\n`] : []),
    line(columns.map((column) => escaped(headingOf(column)))),
    line(columns.map(({ left }) => (left ? ":--" : "--:"))),
    ...rows.flatMap(({ cells, section }, at) => [
      ...(section && section !== rows[at - 1]?.section
        ? [line(cells.map((_, i) => (i ? "" : `_${escaped(section)}_`)))]
        : []),
      line(cells.map(cellOf)),
    ]),
    ...(remarks.length > 0 ? ["", ...remarks.map((remark) => `- ${escaped(remark)}`)] : []),
    "",
  ].join("\n");
}
