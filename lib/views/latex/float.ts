// A table as floats for a document that loads booktabs. What one page cannot hold is continued in the next float.
import { sum } from "simple-statistics";
import { InputError } from "../../system/errors.ts";
import type { Table } from "../table.ts";
import { type Fit, fitted, GAP, headOf, rowsOf } from "./grid.ts";
import { breakable, emAt, emsOf, wrapped } from "./type.ts";

/** In points: the text width of the article class, and a little less than its height. */
export const [TEXT_WIDTH, PAGE] = [345, 538];
/** The height of a tabular's three rules and the space above it. */
const RULES = 22;
/** LaTeX holds only so many floats, so a table of more than these is followed by a new page. */
const MOST_WAITING = 3;

const font = (size: number) => `\\fontsize{${size}}{${size + 1.5}}\\selectfont`;

/** A tabular's opening and closing lines, and its rows, each with its height in points. */
function tabularOf(fit: Fit, part: number[]) {
  const { grid, size, widths } = fit;
  const head = headOf(fit, part);
  const room = (sum(part.map((at) => widths[at])) - 2 * GAP) / emAt(size) / 1.1;
  const rows = rowsOf(fit, part).map(({ boxes, section }) => {
    const own = part.map((at) => boxes[at]);
    const heading = section ? wrapped(section, room, true) : [];
    return {
      section,
      heading: heading.map((line) => `\\multicolumn{${part.length}}{@{}l@{}}{\\itshape ${breakable(line)}} \\\\`),
      tex: `${own.map(({ tex }) => tex).join(" & ")} \\\\`,
      height: Math.max(...own.map(({ lines }) => lines)) * (size + 1.5) + (own.some(({ points }) => points) ? 1 : 0.2),
    };
  });
  const aligns = part.map((at) => (grid.columns[at].left ? "l" : "r")).join("");
  const open = [`\\par\\smallskip\\begin{tabular}{@{}${aligns}@{}}`, "\\toprule", ...head.tex];
  return { open, close: ["\\bottomrule", "\\end{tabular}"], height: RULES + head.lines * (size + 1.5), rows };
}

export function latex(table: Table, { label, width = TEXT_WIDTH }: { label?: string; width?: number } = {}): string {
  if (label !== undefined && !/^[\w:./-]+$/.test(label))
    throw new InputError(`--label takes letters, digits and : . / _ -, not "${label}"`);
  const styles = ["the best is in bold", "the second underlined", "the third in italics"].filter((_, at) =>
    table.rows.some(({ cells }) => cells.some(({ place }) => place === at + 1)),
  );
  const caption = table.caption ? `${table.title}. ${table.caption}` : table.title;
  const remarks = [...(styles.length > 0 ? [`Of figures that compare, ${styles.join(", ")}.`] : []), ...table.remarks];
  const fit = table.rows.length > 0 ? fitted(table, width) : undefined;
  // A paragraph's lines are seldom full.
  const linesOf = (text: string, em: number) => Math.ceil((emsOf(text) * em) / (0.95 * width));

  const floats: string[][] = [];
  let left = 0;
  function startFloat(): void {
    const first = floats.length === 0;
    left = PAGE - 20 - 13.6 * (first ? linesOf(`Table 10: ${caption}`, 11) : 1);
    floats.push([
      "\\begin{table}",
      first
        ? `\\caption{${breakable(caption)}}${label ? `\\label{${label}}` : ""}`
        : "\\centering\\tablename~\\thetable, continued\\par",
      `\\centering${font(fit?.size ?? 9)}\\setlength{\\tabcolsep}{${GAP}pt}`,
    ]);
  }
  function put(lines: string[], height = 0): void {
    floats[floats.length - 1].push(...lines);
    left -= height;
  }
  startFloat();
  for (const [index, part] of (fit?.parts ?? []).entries()) {
    const { open, close, height, rows } = tabularOf(fit as Fit, part);
    if (rows.length === 0) continue;
    const headingHeight = (at: number) => 6 + rows[at].heading.length * 11;
    const whole =
      height + sum(rows.map((row, at) => row.height + (row.section === rows[at - 1]?.section ? 0 : headingHeight(at))));
    // A part that a page can hold is not cut, unless it is the first.
    if (index > 0 && whole > left && (whole < PAGE - 45 || left < 120)) startFloat();
    for (let at = 0, isTop = true; at < rows.length; at++, isTop = false) {
      const row = rows[at];
      if (!isTop && row.height + (row.section === rows[at - 1].section ? 0 : headingHeight(at)) > left) {
        put(close);
        startFloat();
        isTop = true;
      }
      if (isTop) put(open, height);
      if (isTop || row.section !== rows[at - 1].section)
        put(["\\midrule", ...row.heading], row.heading.length > 0 || !isTop ? headingHeight(at) : 0);
      put([row.tex], row.height);
    }
    put(close);
  }
  for (const [at, remark] of remarks.entries()) {
    const height = 8.5 * linesOf(remark, emAt(7));
    const isFull = height + 6 > left;
    if (isFull) startFloat();
    if (isFull || at === 0) put([`\\par\\smallskip\\raggedright${font(7)}`], 6);
    put([`${breakable(remark)}\\par`], height);
  }
  const last = floats.length > MOST_WAITING ? ["\\clearpage"] : [];
  return ["% Needs \\usepackage{booktabs}", ...floats.flatMap((lines) => [...lines, "\\end{table}"]), ...last, ""].join(
    "\n",
  );
}
