// Text for a terminal.
import { styleText } from "node:util";
import { plainText, runsOf, type Table } from "./table.ts";

/** Text from a program or a file, without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

export function styled(style: "bold" | "dim", text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, printable(text)) : printable(text);
}

/** Lines of aligned columns, the first of them the header. `align` has an `l` or `r` a column; the rest are right. */
export function textTable(rows: string[][], align: string): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/\s/g, " ")));
  const widths = cells[0].map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const padded = (cell: string, at: number) =>
    align[at] === "l" ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  const [header, ...lines] = cells.map((row) => row.map(padded).join("  ").trimEnd());
  return [styled("dim", header), ...lines];
}

/** The last line of a list that was cut, if it was. */
export function andMore(all: unknown[], shown: unknown[]): string[] {
  return all.length > shown.length ? [`and ${all.length - shown.length} more, which --json lists`] : [];
}

/** The sections that have lines, with an empty line between them. */
export function paragraphs(sections: string[][]): string[] {
  return sections.filter(({ length }) => length > 0).flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines));
}

/** A figure on the podium of its column has its place after it. The rows in `bold` stand out. */
export function tableSections({ title, caption, columns, rows, remarks }: Table, bold: unknown[] = []): string[][] {
  const placed = columns.map((_, at) => rows.some(({ cells }) => cells[at].place));
  const texts = rows.map(({ cells }) =>
    cells.map(({ place = 0, deviation, marks, ...cell }, at) => {
      const shown =
        [plainText(cell), deviation].filter(Boolean).join(" ") + (placed[at] ? ("¹²³"[place - 1] ?? " ") : "");
      return marks.length > 0 ? `${shown} [${marks.join(",")}]` : shown;
    }),
  );
  const header = columns.map((column, at) => column.title + (placed[at] ? " " : ""));
  const [heading, ...lines] = textTable([header, ...texts], columns.map(({ left }) => (left ? "l" : "r")).join(""));
  const widths = header.map((name, at) => Math.max(name.length, ...texts.map((row) => row[at].length)) + 2);
  const groups = runsOf(columns.map(({ group }) => group)).map(({ value, from, to }) => {
    const width = widths.slice(from, to).reduce((a, b) => a + b) - 2;
    return (value ? `${value} `.padEnd(width, "-") : "").padEnd(width).slice(0, width);
  });
  const grid = [
    ...(columns.some(({ group }) => group) ? [styled("dim", groups.join("  ").trimEnd())] : []),
    heading,
    ...rows.flatMap(({ row, section }, at) => [
      ...(section && section !== rows[at - 1]?.section ? [styled("bold", section)] : []),
      bold.includes(row) ? styled("bold", lines[at]) : lines[at],
    ]),
  ];
  return [
    [styled("bold", title), printable(caption)].filter(Boolean),
    rows.length > 0 ? grid : ["No entries yet."],
    remarks.map((remark) => styled("dim", remark)),
  ];
}

export const text = (table: Table): string => `${paragraphs(tableSections(table)).join("\n")}\n`;
