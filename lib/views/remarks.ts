// The words around a table.

import { bearsOn } from "../ranking/figures-on.ts";
import type { Board, MetricInfo, Row, Standings } from "../ranking/standings.ts";
import { abridge } from "../system/errors.ts";
import { figure } from "../system/figures.ts";
import type { Note } from "../task/quoting.ts";

const LABELS = { caveat: "", "second-hand": "Second-hand. ", leak: "Possible leak. ", apart: "" };
const MOST_NAMED = 8;

export interface Footnotes {
  onRow(row: Row): string[];
  onCell(row: Row, family: string, metric: string): string[];
  lines: string[];
}

/** A note as one sentence, with the figures that it is about. */
export function noteText({ type, text, families, metrics }: Note): string {
  const scope = [metrics?.join(", "), families?.some((family) => !text.includes(family)) && families.join(", ")].filter(
    Boolean,
  );
  return `${LABELS[type]}${text}${scope.length > 0 ? ` (${scope.join(" on ")})` : ""}`;
}

export const unrankedText = ({ unranked }: Row): string[] => (unranked ? [`Unranked. ${unranked}`] : []);

/** a to z, then aa and so on. */
function letterOf(at: number): string {
  return (at >= 26 ? letterOf(Math.floor(at / 26) - 1) : "") + String.fromCharCode(97 + (at % 26));
}

/** `withUnranked` is false for a table that another metric ranks, which those reasons do not describe. */
export function footnotesOf(board: Board, withUnranked: boolean): Footnotes {
  const textsOf = (row: Row) => [...(withUnranked ? unrankedText(row) : []), ...row.notes.map(noteText)];
  const letters = new Map([...new Set(board.rows.flatMap(textsOf))].map((text, at) => [text, letterOf(at)]));
  const marks = (texts: string[]) => texts.map((text) => letters.get(text) as string).sort();
  const apart = new Map<string, string[]>();
  for (const { name, reason, families, overall } of board.apart) {
    const [whole] = Object.entries(overall);
    const what = whole
      ? ` (${whole[0]} ${figure(whole[1])})`
      : Object.keys(families).length > 0
        ? ` on ${abridge(Object.keys(families), 3)}`
        : "";
    apart.set(reason, [...(apart.get(reason) ?? []), name + what]);
  }
  const sources = new Set([...board.rows, ...board.apart].flatMap((row) => row.sources.map(({ cite }) => cite)));
  return {
    onRow: (row) => marks(textsOf(row)),
    onCell: (row, family, metric) =>
      marks(row.notes.filter((note) => note.families && bearsOn(note, family, metric)).map(noteText)),
    lines: [
      ...[...letters].map(([text, letter]) => `[${letter}] ${text}`),
      ...board.caveats,
      ...[...apart].map(([reason, names]) => `Set apart: ${abridge(names, MOST_NAMED)}. ${reason}`),
      ...(sources.size > 0 ? [`Quoted from: ${[...sources].join("; ")}.`] : []),
    ],
  };
}

/** What the columns that a table has mean. */
export function legendOf(
  { task }: Pick<Standings, "task">,
  board: Board,
  metric: MetricInfo,
  header: string[],
  byFamily = false,
): string {
  const comparison = board.comparisons[metric.id];
  const leader = board.rows.find(({ id }) => id === comparison?.leader);
  const test = comparison?.friedman;
  const sentences = [
    `Ranked by ${metric.title}, ${task.aggregation}; ${metric.overallBetter} is better.`,
    byFamily && metric.better !== metric.overallBetter && `In a family, ${metric.better} is better.`,
    board.rows.some((row) => row.statistics[metric.id]?.versus?.tied) &&
      `~ cannot be told from ${leader?.name} (Wilcoxon over ${comparison.paired} with Holm's correction, 5%).`,
    header.includes("medals") && "Medals are its first/second/third places in the families.",
    header.includes("mean rank") &&
      `Mean rank and wins are over ${comparison.count} ${comparison.over}${test ? ` (Friedman p = ${test.p.toPrecision(2)}, critical difference ${test.criticalDifference.toFixed(2)})` : ""}.`,
    header.includes("time") &&
      `Timed on ${board.hardware}${board.rows.some((row) => row.seconds !== undefined && row.hardware !== board.hardware) ? "; a time in brackets is from other hardware" : ""}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
