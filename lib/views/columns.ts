// Every column that a table of a board can have. Each format chooses among these, and none computes a cell itself.
import { bearsOn, type Row } from "../ranking/standings.ts";
import { duration, figure, fileSize } from "../system/figures.ts";
import type { Note } from "../task/quoting.ts";
import {
  betterIn,
  deviationIn,
  deviationText,
  familiesOn,
  figureIn,
  intervalText,
  pText,
  rankIn,
  signed,
  titleIn,
  type View,
} from "./view.ts";

export interface Cell {
  text?: string;
  /** What sorting goes by. */
  value?: number;
  /** Its rank in its column. */
  place?: number;
  deviation?: string;
  /** A word beside the text, such as "tied". */
  tag?: string;
  /** More about it, where there is room. */
  title?: string;
  /** The notes that it gets a footnote mark for. */
  notes?: Note[];
  /** Its values for CSV, by the names of the fields. */
  data?: Record<string, unknown>;
}

export interface Column {
  title: string;
  /** Its name in the site's addresses. A column without one cannot be sorted. */
  key?: string;
  better?: "higher" | "lower";
  /** It holds words, which are set flush left. */
  left?: boolean;
  /** A second line for its heading, where there is room. */
  detail?: string;
  /** A sentence on how to read it. */
  legend?: string;
  cell(row: Row): Cell | undefined;
}

const numberCell = (field: string, value: number | undefined, text: (value: number) => string): Cell | undefined =>
  value === undefined ? undefined : { value, text: text(value), data: { [field]: value } };

/** The view's own figure, or else the range in which that must lie. */
export function figureColumn(view: View, title = titleIn(view)): Column {
  const { id } = view.metric;
  function cell(row: Row): Cell | undefined {
    const bounds = view.family === undefined ? row.bounds?.[id] : undefined;
    if (bounds) return { text: intervalText(bounds), title: "It lacks some cases, and must lie in this range" };
    const shown = numberCell(id, figureIn(view, row), figure);
    const notes = row.notes.filter((note) => view.family && note.families && bearsOn(note, view.family, id));
    return shown && { ...shown, place: rankIn(view, row), deviation: deviationText(deviationIn(view, row)), notes };
  }
  return { title, key: id, better: betterIn(view), cell };
}

export function otherMetrics(view: View): Column[] {
  return view.standings.metrics.flatMap((metric) =>
    metric.id === view.metric.id ? [] : figureColumn({ ...view, metric }),
  );
}

export function familyColumns(view: View): Column[] {
  return familiesOn(view.board).map((family) => {
    const { have, of } = view.board.coverage.families[family];
    return figureColumn({ ...view, family }, have < of ? `${family} (${have} of ${of})` : family);
  });
}

export function columnsOf(view: View) {
  const { standings, board, metric, family } = view;
  const of = (row: Row): Partial<Row["statistics"][string]> =>
    (family === undefined && row.statistics[metric.id]) || {};
  const { leader, paired, count, over, friedman } = board.comparisons[metric.id] ?? {};
  const test = friedman
    ? ` (Friedman p = ${friedman.p.toPrecision(2)}, critical difference ${friedman.criticalDifference.toFixed(2)})`
    : "";
  const leaderName = board.rows.find(({ id }) => id === leader)?.name;
  const elsewhere = (row: Row) => row.seconds !== undefined && row.hardware !== board.hardware;
  return {
    rank: {
      title: "#",
      legend: board.rows.some((row) => of(row).versus?.tied)
        ? `~ cannot be told from ${leaderName} (Wilcoxon over ${paired} with Holm's correction, 5%).`
        : undefined,
      cell: (row) => ({
        text: `${of(row).versus?.tied ? "~" : ""}${rankIn(view, row) ?? "–"}`,
        data: { rank: rankIn(view, row) },
      }),
    },
    name: {
      title: "Method",
      left: true,
      cell({ name, notes, unranked }) {
        // The stored reason is about the first metric.
        const why =
          unranked && metric.id === standings.metrics[0].id
            ? [{ type: "caveat" as const, text: `Unranked. ${unranked}` }]
            : [];
        return { text: name, notes: [...why, ...notes], data: { name } };
      },
    },
    evidence: { title: "Evidence", left: true, cell: ({ evidence }) => ({ tag: evidence, data: { evidence } }) },
    figure: figureColumn(view),
    deviation: {
      title: "SD",
      cell: (row) => numberCell("deviation", deviationIn(view, row), (value) => `±${figure(value)}`),
    },
    interval: {
      title: "95% interval",
      cell(row) {
        const [[low, high] = [], [least, most] = []] = [of(row).interval, row.bounds?.[metric.id]];
        return (low ?? least) === undefined
          ? undefined
          : { text: intervalText(of(row).interval), data: { low, high, least, most } };
      },
    },
    versus: {
      title: "Against",
      detail: "the leader",
      key: "p",
      better: "higher",
      cell(row) {
        const { p, tied, difference } = of(row).versus ?? {};
        const title = difference && `95% interval of the difference: ${difference.map(signed).join(" to ")}`;
        const shown = numberCell("p_against_leader", p, pText);
        return row.id === leader
          ? { text: "leader", value: 2 }
          : shown && { ...shown, title, tag: tied ? "tied" : undefined };
      },
    },
    medals: {
      title: "Medals",
      detail: "1st/2nd/3rd",
      key: "medals",
      better: "higher",
      legend: "Medals are its first/second/third places in the families.",
      cell(row) {
        const [gold, silver, bronze] = of(row).medals ?? [];
        const value = gold === undefined ? 0 : gold * 1e8 + (silver as number) * 1e4 + (bronze as number);
        return { data: { gold, silver, bronze }, ...(value > 0 && { text: `${gold}/${silver}/${bronze}`, value }) };
      },
    },
    meanRank: {
      title: "Mean rank",
      key: "mean-rank",
      legend: `Mean rank and win rate are over ${count} ${over}${test}.`,
      cell: (row) => numberCell("mean_rank", of(row).meanRank, (value) => figure(value, 1)),
    },
    winRate: {
      title: "Win rate",
      key: "win-rate",
      better: "higher",
      cell: (row) => numberCell("win_rate", of(row).winRate, (value) => `${figure(100 * value, 0)}%`),
    },
    coverage: {
      title: "Coverage",
      key: "coverage",
      better: "higher",
      cell({ cases, families }) {
        const some = Object.values(families).filter((scores) => metric.id in scores).length;
        if (!cases) return { text: some > 0 ? `${some}/${familiesOn(board).length} families` : "overall only" };
        const { have, failed } = cases;
        const tag = failed > 0 ? `${failed} failed` : undefined;
        return { text: `${have}/${board.coverage.have}`, value: have, tag, data: { cases: have, failed } };
      },
    },
    time: {
      title: "Time",
      key: "time",
      legend: `Timed on ${board.hardware}${board.rows.some(elsewhere) ? "; a time in brackets is from other hardware" : ""}.`,
      cell(row) {
        const { seconds, hardware } = row;
        const shown = elsewhere(row)
          ? { text: `(${duration(seconds as number)})`, title: `On other hardware: ${hardware}` }
          : numberCell("seconds", seconds, duration);
        return { ...shown, data: { seconds, hardware } };
      },
    },
    lines: { title: "Lines", key: "lines", cell: (row) => numberCell("lines", row.lines, String) },
    weights: { title: "Weights", key: "weights", cell: (row) => numberCell("weight_bytes", row.weights, fileSize) },
  } satisfies Record<string, Column>;
}
