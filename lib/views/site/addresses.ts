// Where each page lies, from the site's root. People cite these, so none depends on a rank.
import { folderOf } from "../../entries/entry.ts";
import type { Board, MetricInfo, Standings } from "../../ranking/standings.ts";

/** A template, what it is filled with, and where the result goes. */
export interface Page {
  path: string;
  template: string;
  view: { title?: string; description?: string; [key: string]: unknown };
  /** Files that the page offers. */
  downloads?: { href: string; text(): string }[];
}

/** One board of one task, under one metric. */
export interface Place {
  standings: Standings;
  board: Board;
  metric: MetricInfo;
}

const taskFolder = ({ task }: Standings) => `tasks/${folderOf(task.id)}`;

export function boardFolder({ standings, board }: Omit<Place, "metric">): string {
  return board.id === "full" ? taskFolder(standings) : `${taskFolder(standings)}/parts/${folderOf(board.id)}`;
}

export function boardPath(place: Place): string {
  const { standings, metric } = place;
  return `${boardFolder(place)}/${metric.id === standings.metrics[0].id ? "index" : `by-${folderOf(metric.id)}`}.html`;
}

export function familyPath(place: Omit<Place, "metric">, family: string): string {
  const twin = Object.keys(place.board.coverage.families).some(
    (other) => other !== family && other.toLowerCase() === family.toLowerCase(),
  );
  // Some file systems ignore case. A name that is not plain gets a hash.
  return `${boardFolder(place)}/families/${folderOf(twin ? `${family} ` : family)}.html`;
}

export function entryPath(standings: Standings, id: string, extension = "html"): string {
  return `${taskFolder(standings)}/entries/${folderOf(id)}.${extension}`;
}

export function metricPath(kind: string, id: string): string {
  return `metrics/${folderOf(kind)}/${folderOf(id)}.html`;
}
