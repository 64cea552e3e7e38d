// A board as cells of text, which each format then writes in its own way.

import { byRank } from "../ranking/board.ts";
import type { Board, MetricInfo, Row, Standings } from "../ranking/standings.ts";
import { describeCoverage } from "../run/coverage.ts";
import { duration, figure } from "../system/figures.ts";
import { footnotesOf, legendOf } from "./remarks.ts";

/** Which table of a board. */
export interface View {
  /** The id of the metric that ranks; by default the task's first. */
  metric?: string;
  /** A column a family, in place of a column a metric. */
  families?: boolean;
  /** Only names, figures and medals, to fit on a page. */
  brief?: boolean;
}

export interface Cell {
  text: string;
  /** Its rank in its column. */
  place?: number | null;
  deviation?: string;
  /** The letters of the footnotes that bear on it. */
  marks?: string[];
}

export interface Table {
  title: string;
  /** How to read it. */
  caption: string;
  /** `l` or `r` a column. */
  align: string;
  header: string[];
  rows: Cell[][];
  /** Footnotes, caveats, and what is set apart. */
  remarks: string[];
}

export type About = Pick<Standings, "task" | "metrics">;
type Column = [heading: string, align: "l" | "r", cell: (row: Row) => Cell | string | undefined | false];

export function metricIn({ metrics }: About, { metric }: View): MetricInfo {
  return metrics.find(({ id }) => id === metric) ?? metrics[0];
}

/** The board's rows, best first by this metric. */
export function rowsBy(board: Board, metric: string): Row[] {
  return board.rows.toSorted((a, b) => byRank(a.statistics[metric]?.rank, b.statistics[metric]?.rank));
}

/** @example coverageText(board) // "197 of 350 cases; none of Daphnet, LTDB" */
export function coverageText({ coverage }: Board): string {
  return describeCoverage(coverage).replace(/\bcase(s?)\b/, (word, plural) =>
    coverage.unit === "cases" ? word : plural ? "families" : "family",
  );
}

export function tableOf(about: About, board: Board, view: View = {}): Table {
  const metric = metricIn(about, view);
  const shown = rowsBy(board, metric.id);
  const footnotes = footnotesOf(board, about.metrics[0] === metric);
  const own = (row: Row) => row.statistics[metric.id];
  const deviation = (value?: number) => (value === undefined ? undefined : figure(value));
  const overall = ({ id, title }: MetricInfo, heading = title): Column => [
    heading,
    "r",
    (row) =>
      row.overall[id] !== null && {
        text: figure(row.overall[id]),
        place: row.statistics[id].rank,
        deviation: deviation(row.statistics[id].deviation),
      },
  ];
  const families = Object.entries(board.coverage.families).flatMap(([family, { have, of }]): Column[] => {
    const cell = (row: Row) =>
      row.families[family]?.[metric.id] !== undefined && {
        text: figure(row.families[family][metric.id]),
        place: row.places[family][metric.id],
        deviation: deviation(row.deviations?.[family]?.[metric.id]),
        marks: footnotes.onCell(row, family, metric.id),
      };
    return have > 0 ? [[have < of ? `${family} (${have} of ${of})` : family, "r", cell]] : [];
  });
  const interval: Column = [
    "95% interval",
    "r",
    (row) =>
      own(row)
        ?.interval?.map((end) => figure(end))
        .join(" to "),
  ];
  const medals = (row: Row) => own(row)?.medals;
  const details: Column[] = [
    ["mean rank", "r", (row) => own(row)?.meanRank?.toFixed(1)],
    ["wins", "r", (row) => own(row)?.winRate !== undefined && `${Math.round(100 * (own(row).winRate as number))}%`],
    ["cases", "r", ({ cases }) => cases && `${cases.have}${cases.failed > 0 ? ` (${cases.failed} failed)` : ""}`],
    [
      "time",
      "r",
      ({ seconds, hardware }) =>
        seconds !== undefined && (hardware === board.hardware ? duration(seconds) : `(${duration(seconds)})`),
    ],
    ["lines", "r", ({ lines }) => lines?.toString()],
  ];
  const columns: Column[] = [
    ["#", "r", (row) => `${own(row)?.versus?.tied ? "~" : ""}${own(row)?.rank ?? "–"}`],
    ["name", "l", (row) => ({ text: row.name, marks: footnotes.onRow(row) })],
    ["evidence", "l", (row) => row.evidence],
    ...(view.families
      ? [overall(metric, "overall"), ...families]
      : [overall(metric), interval, ...about.metrics.filter((each) => each !== metric).map((each) => overall(each))]),
    ["medals", "r", (row) => medals(row)?.some(Boolean) && medals(row).join("/")],
    ...(view.families || view.brief ? [] : details),
  ];
  const cells = columns.map(([, , cellOf]) =>
    shown.map((row) => cellOf(row) || "").map((cell): Cell => (typeof cell === "string" ? { text: cell } : cell)),
  );
  const used = [...columns.keys()].filter((at) => at < 2 || cells[at].some(({ text }) => text));
  return {
    title: `${about.task.title}${board.id === "full" ? "" : ` (${board.title})`}: ${coverageText(board)}`,
    caption: legendOf(
      about,
      board,
      metric,
      used.map((at) => columns[at][0]),
      view.families,
    ),
    align: used.map((at) => columns[at][1]).join(""),
    header: used.map((at) => columns[at][0]),
    rows: shown.map((_, row) => used.map((at) => cells[at][row])),
    remarks: footnotes.lines,
  };
}
