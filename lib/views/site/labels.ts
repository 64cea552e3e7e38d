// How a row and its figures read, the same on every page.
import { byRank } from "../../ranking/board.ts";
import { bearsOn, WHOLE } from "../../ranking/figures-on.ts";
import type { Board, Interval, Row, Standings } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import type { Note } from "../../task/quoting.ts";
import { rowsBy } from "../table.ts";
import { boardPath, entryPath, type Place } from "./addresses.ts";

export const NOTE_LABELS = {
  caveat: "note",
  "second-hand": "second-hand",
  leak: "possible leak",
  apart: "set apart",
};

export const rankOf = (row: Row, { metric }: Place): number | null => row.statistics[metric.id]?.rank ?? null;

/** The notes that bear on a figure. Without a family it is the overall figure, on which every family bears. */
export function notesOn(row: Row, { metric }: Place, family?: string): Note[] {
  return row.notes.filter((note) => bearsOn(note, family ?? WHOLE, metric.id));
}

export function labelOf(row: Row, place: Place, family?: string) {
  const flags = new Map(notesOn(row, place, family).map(({ type, text }) => [type, text]));
  return {
    name: row.name,
    href: entryPath(place.standings, row.id),
    evidence: row.evidence,
    flags: [...flags].map(([type, text]) => ({ type, label: NOTE_LABELS[type], text })),
    /** What the filter's menu chooses by. */
    groups: row.evidence + (isTop(row, place) ? " top" : ""),
  };
}

/** It is the leader of the paired tests, or cannot be told from that. */
export function isTop(row: Row, { board, metric }: Place): boolean {
  return board.comparisons[metric.id]?.leader === row.id || row.statistics[metric.id]?.versus?.tied === true;
}

export const rankView = (rank?: number | null) => ({ rank, medal: rank && rank <= 3 ? rank : undefined });

/** Best first, and then those without a rank, in the board's order. */
export function inOrder(rows: Row[], rank: (row: Row) => number | null | undefined): Row[] {
  return rows.toSorted((a, b) => byRank(rank(a), rank(b)));
}

/** The rows that have a rank, best first. */
export function rankedOn(place: Place): Row[] {
  return rowsBy(place.board, place.metric.id).filter((row) => rankOf(row, place) !== null);
}

/** The medal winners overall, or in one family. Ties share a medal, so there may be more than three. */
export function podiumOf(place: Place, family?: string) {
  const { id } = place.metric;
  const rank = (row: Row) => (family === undefined ? rankOf(row, place) : row.places[family]?.[id]);
  return inOrder(place.board.rows, rank)
    .filter((row) => (rank(row) ?? 4) <= 3)
    .map((row) => ({
      ...labelOf(row, place, family),
      medal: rank(row),
      unit: family === undefined ? overallTitle(place) : place.metric.title,
      score: figure((family === undefined ? row.overall : row.families[family])[id]),
      interval: family === undefined ? intervalText(row.statistics[id].interval) : undefined,
    }));
}

/** What the overall figure is called. */
export function overallTitle({ standings, metric }: Place): string {
  return standings.task.aggregate === "skill" ? `${metric.title} skill` : metric.title;
}

export const isPartial = ({ coverage }: Board): boolean => coverage.have < coverage.of;

/** @example extentOf(board) // "197 of 350 cases" */
export function extentOf(board: Board): string {
  const { have, of, unit } = board.coverage;
  const units = of === 1 ? { cases: "case", families: "family" }[unit] : unit;
  return isPartial(board) ? `${have} of ${of} ${units}` : `${of} ${units}`;
}

/** What every page of a board says about it. */
export function boardView(place: Place) {
  const { standings, board } = place;
  return {
    task: standings.task,
    href: boardPath(place),
    extent: extentOf(board),
    partial: isPartial(board),
    missing: board.coverage.missingFamilies.join(", "),
    caveats: board.caveats,
  };
}

export const placesOf = (standings: Standings): Place[] =>
  standings.boards.map((board) => ({ standings, board, metric: standings.metrics[0] }));

/** The families that the board has cases of. */
export function familiesOn({ coverage }: Board): string[] {
  return Object.keys(coverage.families).filter((family) => coverage.families[family].have > 0);
}

export const intervalText = (interval?: Interval) => interval && `${figure(interval[0])} to ${figure(interval[1])}`;
export const signed = (value: number) => (value < 0 ? "−" : "+") + figure(Math.abs(value));
export const deviationText = (value?: number) => (value === undefined ? undefined : `±${figure(value)}`);
export const pText = (p: number) => (p < 0.001 ? "p < 0.001" : `p = ${figure(p)}`).replaceAll(" ", "\u00a0");

export function ordinal(rank: number): string {
  const suffix = rank % 100 >= 11 && rank % 100 <= 13 ? "th" : (["th", "st", "nd", "rd"][rank % 10] ?? "th");
  return `${rank}${suffix}`;
}
