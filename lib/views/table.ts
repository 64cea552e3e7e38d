// The one model of a table. Text, Markdown, LaTeX, CSV and the site each only write it out.
import { describeCoverage } from "../ranking/coverage.ts";
import type { Board, Row } from "../ranking/standings.ts";
import { abridge } from "../system/errors.ts";
import { figure } from "../system/figures.ts";
import { groupBy } from "../system/group.ts";
import type { Note } from "../task/quoting.ts";
import { type Cell, type Column, columnsOf, familyColumns, figureColumn, otherMetrics } from "./columns.ts";
import { rowsIn, type View } from "./view.ts";

/** `marks` are the letters of its footnotes. */
export type PrintedCell = Cell & { marks: string[] };

export interface Table {
  title: string;
  /** How to read it. */
  caption: string;
  columns: Column[];
  rows: { row: Row; cells: PrintedCell[] }[];
  /** Footnotes, caveats, what is set apart, and sources. */
  remarks: string[];
}

const NOTE_STARTS: Partial<Record<Note["type"], string>> = {
  "second-hand": "Second-hand. ",
  "self-reported": "Self-reported. ",
  leak: "Possible leak. ",
};
const MOST_NAMED = 8;

/** A note as one sentence, with the figures that it is about. */
export function noteText({ type, text, families, metrics }: Note): string {
  const named = families?.some((family) => !text.includes(family)) ? families : undefined;
  const scope = [metrics, named].flatMap((names) => names?.join(", ") ?? []).join(" on ");
  return `${NOTE_STARTS[type] ?? ""}${text}${scope && ` (${scope})`}`;
}

/** a to z, then aa and so on. */
function letterOf(at: number): string {
  return (at >= 26 ? letterOf(Math.floor(at / 26) - 1) : "") + String.fromCharCode(97 + (at % 26));
}

/** A column in which no row has anything to show is left out. */
export function tableOf(view: View, offered: Column[], shown = rowsIn(view)): Table {
  const { standings, board, metric } = view;
  const filled = offered
    .map((column) => ({ column, cells: shown.map((row) => column.cell(row) ?? {}) }))
    .filter(({ cells }) => cells.some(({ text, tag }) => text !== undefined || tag));
  const letters = new Map<string, string>();
  const letterFor = (text: string) =>
    letters.get(text) ?? (letters.set(text, letterOf(letters.size)).get(text) as string);
  const marked = (cell: Cell) => ({ ...cell, marks: (cell.notes ?? []).map(noteText).map(letterFor).sort() });
  const rows = shown.map((row, at) => ({ row, cells: filled.map(({ cells }) => marked(cells[at])) }));
  const columns = filled.map(({ column }) => column);
  const sources = new Set([...shown, ...board.apart].flatMap((row) => row.sources.map(({ cite }) => cite)));
  const twoWays =
    metric.better !== metric.overallBetter &&
    columns.some(({ key, better }) => key === metric.id && better === metric.better);
  const sentences = [
    `Ranked by ${metric.title}, ${standings.task.aggregation}; ${metric.overallBetter} is better.`,
    ...(twoWays ? [`In a family, ${metric.better} is better.`] : []),
    ...columns.flatMap(({ legend }) => legend ?? []),
  ];
  const part = board.id === "full" || board.title === standings.task.title ? "" : ` (${board.title})`;
  return {
    title: `${standings.task.title}${part}: ${describeCoverage(board.coverage)}`,
    caption: sentences.join(" "),
    columns,
    rows,
    remarks: [
      ...[...letters].map(([text, letter]) => `[${letter}] ${text}`),
      ...board.caveats,
      ...apartLines(board),
      ...(sources.size > 0 ? [`Quoted from: ${[...sources].join("; ")}.`] : []),
    ],
  };
}

function apartLines({ apart }: Board): string[] {
  return [...groupBy(apart, ({ reason }) => reason)].map(([reason, rows]) => {
    const names = rows.map(({ name, families, overall }) => {
      const [[whole], where] = [Object.entries(overall), Object.keys(families)];
      return whole
        ? `${name} (${whole[0]} ${figure(whole[1])})`
        : where.length > 0
          ? `${name} on ${abridge(where, 3)}`
          : name;
    });
    return `Set apart: ${abridge(names, MOST_NAMED)}. ${reason}`;
  });
}

/** A board's table to print: a column a metric, or with `families` a column a family. `brief` fits on a page. */
export function printedTable(view: View, { families = false, brief = false } = {}): Table {
  const { rank, name, evidence, figure, interval, medals, meanRank, winRate, coverage, time, lines, weights } =
    columnsOf(view);
  const figures = families
    ? [figureColumn(view, "Overall"), ...familyColumns(view)]
    : [figure, interval, ...otherMetrics(view)];
  const details = families || brief ? [] : [meanRank, winRate, coverage, time, lines, weights];
  return tableOf(view, [rank, name, evidence, ...figures, medals, ...details]);
}

/** What a cell says, for the formats that have no tags. */
export const plainText = ({ text, tag }: Cell): string => (text && tag ? `${text} (${tag})` : (text ?? tag ?? ""));
