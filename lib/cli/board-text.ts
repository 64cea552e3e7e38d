import type { Table } from "../views/table.ts";
import { printable, styled, textTable } from "./terminal.ts";

/** Text with the letters of its footnotes. */
export function marked(text: string, marks: string[] = []): string {
  return marks.length > 0 ? `${text} [${marks.join(",")}]` : text;
}

/** A board's table for the terminal. A figure on the podium of its column has its place after it. */
export function boardText({ title, caption, align, header, rows, remarks }: Table): string {
  const placed = header.map((_, at) => rows.some((row) => row[at].place));
  const cells = rows.map((row) =>
    row.map(({ text, place, deviation, marks }, at) => {
      const shown = deviation ? `${text} ±${deviation}` : text;
      return marked(placed[at] ? shown + ("¹²³"[(place ?? 0) - 1] ?? " ") : shown, marks);
    }),
  );
  const table =
    rows.length > 0
      ? textTable([header.map((name, at) => (placed[at] ? `${name} ` : name)), ...cells], align)
      : ["No entries yet."];
  const below = remarks.length > 0 ? ["", ...remarks.map((remark) => styled("dim", printable(remark)))] : [];
  return [styled("bold", printable(title)), printable(caption), "", ...table, ...below, ""].join("\n");
}
