// How a row and a board are named, the same on every page.
import { extentOf } from "../../ranking/coverage.ts";
import { type Board, bearsOn, type Row, WHOLE } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import type { Note } from "../../task/quoting.ts";
import { figureIn, intervalText, rankedIn, rankIn, titleIn, type View } from "../view.ts";
import { boardPath, entryPath } from "./addresses.ts";

const NOTE_LABELS: Partial<Record<Note["type"], string>> = {
  caveat: "note",
  leak: "possible leak",
  apart: "set apart",
};
export const noteLabel = (type: Note["type"]): string => NOTE_LABELS[type] ?? type;

export function labelOf(view: View, row: Row) {
  const notes = row.notes.filter((note) => bearsOn(note, view.family ?? WHOLE, view.metric.id));
  const flags = new Map(notes.map(({ type, text }) => [type, text]));
  return {
    name: row.name,
    href: entryPath(view.standings, row.id),
    evidence: row.evidence,
    flags: [...flags].map(([type, text]) => ({ type, label: noteLabel(type), text })),
    /** What the filter's menu chooses by. */
    groups: row.evidence + (isTop(view, row) ? " top" : ""),
  };
}

/** It is the leader of the paired tests, or cannot be told from that. */
export function isTop({ board, metric }: View, row: Row): boolean {
  return board.comparisons[metric.id]?.leader === row.id || row.statistics[metric.id]?.versus?.tied === true;
}

export const rankView = (rank?: number) => ({ rank, medal: rank && rank <= 3 ? rank : undefined });

/** The medal winners. Ties share a medal, so there may be more than three. */
export function podiumOf(view: View) {
  const winners = rankedIn(view).filter((row) => rankView(rankIn(view, row)).medal);
  return winners.map((row) => ({
    ...labelOf(view, row),
    medal: rankIn(view, row),
    unit: titleIn(view),
    score: figure(figureIn(view, row)),
    interval: view.family === undefined ? intervalText(row.statistics[view.metric.id].interval) : undefined,
  }));
}

export const isPartial = ({ coverage }: Board): boolean => coverage.have < coverage.of;

/** What every page of a board says about it. */
export function boardView(view: View) {
  const { coverage, caveats } = view.board;
  const missing = coverage.missingFamilies.join(", ");
  return {
    task: view.standings.task,
    href: boardPath(view),
    extent: extentOf(coverage),
    partial: isPartial(view.board),
    missing,
    caveats,
  };
}
