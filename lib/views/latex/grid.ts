// A table's cells as LaTeX, and how they are fitted to a width: in smaller type, turned, or split into parts.
import { sum } from "simple-statistics";
import { type PrintedCell, plainText, runsOf, type Table } from "../table.ts";
import { emAt, emsOf, escaped, wrapped } from "./type.ts";

/** `ems` grow with the font, and `points`, of deviations and footnote marks, do not. */
export interface Box {
  tex: string;
  ems: number;
  points: number;
  lines: number;
}

export interface Grid {
  columns: { head: Box; group?: string; left?: boolean; pinned?: boolean }[];
  rows: { boxes: Box[]; section?: string }[];
}

/** Each of `parts` lists the columns of one tabular. */
export interface Fit {
  grid: Grid;
  size: number;
  widths: number[];
  parts: number[][];
}

/** The space on each side of a column, in points. */
export const GAP = 3;
/** In ems: where a heading wraps, and where a name does. */
const [ROOMY, TIGHT] = [
  { heading: 7, name: 17 },
  { heading: 4.5, name: 10 },
];

function boxOf(lines: string[], align: string, style = (tex: string) => tex): Box {
  const set = lines.map((line) => style(escaped(line)));
  const tex =
    set.length > 1 ? `\\begin{tabular}[${align[0]}]{@{}${align[1]}@{}}${set.join("\\\\")}\\end{tabular}` : set[0];
  return { tex, ems: Math.max(...lines.map(emsOf)), points: 0, lines: lines.length };
}

const STYLES = [
  { command: "textbf", widening: 1.16 },
  { command: "underline", widening: 1 },
  { command: "textit", widening: 1.05 },
];

function cellBox(cell: PrintedCell, wrap: number, align: string): Box {
  const { place, deviation, marks } = cell;
  const text = place ? plainText(cell).replace(/^-/, "−") : plainText(cell);
  const style = place ? STYLES[place - 1] : undefined;
  const box = boxOf(wrapped(text, wrap), align, style && ((tex) => `\\${style.command}{${tex}}`));
  box.ems *= style?.widening ?? 1;
  if (deviation) {
    box.tex += `{\\scriptsize${escaped(deviation)}}`;
    box.points += emsOf(deviation) * emAt(8);
  }
  if (marks.length > 0) {
    box.tex += `\\textsuperscript{${marks.join(",")}}`;
    box.points += emsOf(marks.join(",")) * 7.6;
  }
  return box;
}

/** Where the columns of figures differ in which way is better, their headings show it. */
function headingsOf({ columns, rows }: Table): string[] {
  const ways = columns.map(({ better }, at) => (rows.some(({ cells }) => cells[at].place) ? better : undefined));
  const isMixed = ways.includes("higher") && ways.includes("lower");
  return columns.map(({ title }, at) => title + (isMixed && ways[at] ? { higher: "↑", lower: "↓" }[ways[at]] : ""));
}

function upright(table: Table, wrap: typeof ROOMY, from?: Grid): Grid {
  const { columns, rows } = table;
  const boxes = rows.map(({ cells }, row) =>
    cells.map((cell, at) =>
      columns[at].left
        ? cellBox(cell, wrap.name, "tl")
        : (from?.rows[row].boxes[at] ?? cellBox(cell, ROOMY.name, "tr")),
    ),
  );
  return {
    columns: headingsOf(table).map((text, at) => {
      const room = boxes.reduce((most, row) => Math.max(most, row[at].ems + row[at].points / emAt(8)), wrap.heading);
      return { ...columns[at], head: boxOf(wrapped(text, room), columns[at].left ? "bl" : "br") };
    }),
    rows: rows.map(({ section }, at) => ({ boxes: boxes[at], section })),
  };
}

/** A column a row, headed by its name. The groups of columns become sections. */
function turned(table: Table): Grid {
  const { columns, rows } = table;
  const name = columns.findIndex(({ pinned, left }) => pinned && left);
  return {
    columns: [
      { head: boxOf([""], "bl"), left: true, pinned: true },
      ...rows.map(({ cells, section }) => ({ head: cellBox(cells[name], TIGHT.heading, "br"), group: section })),
    ],
    rows: headingsOf(table).flatMap((text, at) => {
      const label = boxOf(wrapped(text === "#" ? "Rank" : text, TIGHT.name), "tl");
      const boxes = [label, ...rows.map(({ cells }) => cellBox(cells[at], TIGHT.heading, "tr"))];
      return at === name ? [] : { boxes, section: columns[at].group };
    }),
  };
}

function fitOf(grid: Grid, size: number, width: number): Fit {
  const widthOf = ({ ems, points }: Box) => ems * emAt(size) + points + 2 * GAP;
  const widths = grid.columns.map(({ head }, at) =>
    grid.rows.reduce((most, { boxes }) => Math.max(most, widthOf(boxes[at])), widthOf(head)),
  );
  const [pinned, free] = [true, false].map((is) => [...widths.keys()].filter((at) => !!grid.columns[at].pinned === is));
  function split(room: number): number[][] {
    const parts: number[][] = [[]];
    for (const at of free) {
      const last = parts[parts.length - 1];
      if (last.length > 0 && sum([...pinned, ...last, at].map((each) => widths[each])) > room) parts.push([at]);
      else last.push(at);
    }
    return parts;
  }
  // The narrowest room that needs no more parts makes them even.
  let room = width + 2 * GAP;
  const { length } = split(room);
  while (length > 1 && room > 0 && split(room - 10).length === length) room -= 10;
  return { grid, size, widths, parts: split(room).map((part) => [...pinned, ...part]) };
}

/** The rows of a part. After the first part, those that have nothing in it are left out. */
export function rowsOf({ grid, parts }: Fit, part: number[]): Grid["rows"] {
  return grid.rows.filter(
    ({ boxes }) => part === parts[0] || part.some((at) => !grid.columns[at].pinned && boxes[at].tex),
  );
}

/** The first of these in which the table is in one part: upright, turned, or in the smallest type. Else the shortest split. */
export function fitted(table: Table, width: number): Fit {
  const isWithin = ({ parts, widths }: Fit) =>
    parts.every((part) => sum(part.map((at) => widths[at])) <= width + 2 * GAP);
  const isWhole = (fit: Fit) => fit.parts.length === 1 && isWithin(fit);
  const roomy = upright(table, ROOMY);
  const tight = upright(table, TIGHT, roomy);
  const canTurn =
    table.rows.length < 2 * table.columns.length && table.columns.some(({ pinned, left }) => pinned && left);
  const lying = canTurn ? [turned(table)] : [];
  const fits = [
    ...[9, 8].map((size) => fitOf(roomy, size, width)),
    ...[tight, ...lying].map((grid) => fitOf(grid, 8, width)),
    ...[roomy, tight, ...lying].map((grid) => fitOf(grid, 7, width)),
  ];
  const lengthOf = (fit: Fit) => sum(fit.parts.map((part) => rowsOf(fit, part).length + 4));
  const within = fits.filter(isWithin);
  // Larger type is worth a few more lines.
  const costs = within.map((fit) => lengthOf(fit) * (fit.size === 7 ? 1.1 : 1));
  return fits.find(isWhole) ?? within[costs.indexOf(Math.min(...costs))] ?? fitOf(tight, 7, width);
}

/** The lines above a part's rows, and how many lines of type they take. */
export function headOf({ grid, size, widths }: Fit, part: number[]): { tex: string[]; lines: number } {
  const heads = part.map((at) => grid.columns[at].head);
  const lines = Math.max(...heads.map((head) => head.lines));
  const titles = `${heads.map(({ tex }) => tex).join(" & ")} \\\\`;
  const runs = runsOf(part.map((at) => grid.columns[at].group));
  if (!runs.some(({ value }) => value)) return { tex: [titles], lines };
  const groups = runs.map(({ value = "", from, to }) => {
    const room = sum(part.slice(from, to).map((at) => widths[at])) - 2 * GAP;
    const box = boxOf(wrapped(value, room / emAt(size), true), "bc");
    return { ...box, tex: `\\multicolumn{${to - from}}{${to === part.length ? "c@{}" : "c"}}{${box.tex}}` };
  });
  const rules = runs.flatMap(({ value, from, to }) => (value ? `\\cmidrule(l){${from + 1}-${to}}` : []));
  return {
    tex: [`${groups.map(({ tex }) => tex).join(" & ")} \\\\`, rules.join(" "), titles],
    lines: lines + 1 + Math.max(...groups.map((box) => box.lines)),
  };
}
