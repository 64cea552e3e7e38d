import type { Cell, Table } from "./table.ts";

const MEDALS = ["🥇", "🥈", "🥉"];

/** Text that Markdown and the HTML inside it leave as text. */
function escaped(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~&$!#]/g, "\\$&");
}

function cellOf({ text, place, deviation, marks = [] }: Cell): string {
  const medal = place && place <= 3 ? `${MEDALS[place - 1]} ` : "";
  const shown = place === 1 ? `**${escaped(text)}**` : escaped(text);
  return `${medal}${shown}${deviation ? ` ± ${deviation}` : ""}${marks.length > 0 ? `<sup>${marks.join(",")}</sup>` : ""}`;
}

export function markdown({ title, caption, align, header, rows, remarks }: Table): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |`;
  return [
    `### ${escaped(title)}\n`,
    `${escaped(caption)}\n`,
    line(header.map(escaped)),
    line([...align].map((side) => (side === "l" ? ":--" : "--:"))),
    ...rows.map((row) => line(row.map(cellOf))),
    ...(remarks.length > 0 ? ["", ...remarks.map((remark) => `- ${escaped(remark)}`)] : []),
    "",
  ].join("\n");
}
