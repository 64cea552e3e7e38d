// Where each page lies, from the site's root. People cite these, so none depends on a rank.

import { folderOf } from "../../entries/places.ts";
import type { Standings } from "../../ranking/standings.ts";
import type { View } from "../view.ts";

/** A template, what it is filled with, and where the result goes. */
export interface Page {
  path: string;
  template: string;
  content: { title?: string; description?: string; [key: string]: unknown };
  /** Files that the page offers. */
  downloads?: { href: string; text(): string }[];
}

const taskFolder = ({ task }: Standings) => `tasks/${folderOf(task.id)}`;

export function boardFolder({ standings, board }: Omit<View, "metric">): string {
  return board.id === "full" ? taskFolder(standings) : `${taskFolder(standings)}/parts/${folderOf(board.id)}`;
}

export function boardPath(view: View): string {
  const { standings, metric } = view;
  return `${boardFolder(view)}/${metric.id === standings.metrics[0].id ? "index" : `by-${folderOf(metric.id)}`}.html`;
}

export function familyPath(view: Omit<View, "metric">, family: string): string {
  const twin = Object.keys(view.board.coverage.families).some(
    (other) => other !== family && other.toLowerCase() === family.toLowerCase(),
  );
  // Some file systems ignore case. A name that is not plain gets a hash.
  return `${boardFolder(view)}/families/${folderOf(twin ? `${family} ` : family)}.html`;
}

export function entryPath(standings: Standings, id: string, extension = "html"): string {
  return `${taskFolder(standings)}/entries/${folderOf(id)}.${extension}`;
}

export function metricPath(kind: string, id: string): string {
  return `metrics/${folderOf(kind)}/${folderOf(id)}.html`;
}
