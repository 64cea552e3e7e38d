import { styleText } from "node:util";

export { duration, figure } from "../system/figures.ts";

/** Text from a program or a file, without the control characters that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "");
}

export function styled(style: "bold" | "dim", text: string): string {
  return process.stdout.isTTY && !process.env.NO_COLOR ? styleText(style, text) : text;
}

/** Results go to standard output. */
export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Everything else goes to standard error. */
export function tell(...lines: string[]): void {
  if (lines.length > 0) process.stderr.write(`${printable(lines.join("\n"))}\n`);
}

/** Lines of aligned columns, the first of them the header. `align` has an `l` or `r` a column; the rest are right. */
export function textTable(rows: string[][], align: string): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/\s/g, " ")));
  const widths = cells[0].map((_, at) => cells.reduce((most, row) => Math.max(most, row[at]?.length ?? 0), 0));
  const lines = cells.map((row) =>
    row
      .map((cell, at) => (align[at] === "l" ? cell.padEnd(widths[at]) : cell.padStart(widths[at])))
      .join("  ")
      .trimEnd(),
  );
  return [styled("dim", lines[0]), ...lines.slice(1)];
}

/** The last line of a list that was cut, if it was. */
export function andMore(all: unknown[], shown: unknown[]): string[] {
  return all.length > shown.length ? [`and ${all.length - shown.length} more, which --json lists`] : [];
}
