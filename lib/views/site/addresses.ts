// Where each page lies, from the site's root. People cite these, so none depends on a rank.

import { folderOf } from "../../entries/places.ts";
import type { Standings } from "../../ranking/standings.ts";
import { remembered } from "../../system/group.ts";
import type { View } from "../view.ts";

/** A template, what it is filled with, and where the result goes. */
export interface Page {
  path: string;
  /** Another address at which it stands too. */
  also?: string;
  template: string;
  content: { title?: string; description?: string; [key: string]: unknown };
  /** Files that the page offers. */
  downloads?: { href: string; text(): string }[];
}

type OnBoard = Omit<View, "metric">;

const segment = remembered(folderOf);
const taskFolder = ({ task }: Standings) => `tasks/${segment(task.id)}`;
const isFirst = ({ standings, metric }: View) => metric.id === standings.metrics[0].id;

/** It shows whichever board the task opens on. That board has an address of its own too. */
export const taskPath = (standings: Standings): string => `${taskFolder(standings)}/index.html`;

export function boardFolder({ standings, board }: OnBoard): string {
  return board.id === "full" ? taskFolder(standings) : `${taskFolder(standings)}/parts/${segment(board.id)}`;
}

export function boardPath(view: View): string {
  const name = isFirst(view) && view.board.id !== "full" ? "index" : `by-${segment(view.metric.id)}`;
  return `${boardFolder(view)}/${name}.html`;
}

export function familyPath(view: View, family: string): string {
  const lowered = family.toLowerCase();
  const twin = Object.keys(view.board.coverage.families).some(
    (other) => other !== family && other.toLowerCase() === lowered,
  );
  const metric = isFirst(view) ? "" : `by-${segment(view.metric.id)}/`;
  // Some file systems ignore case. A name that is not plain gets a hash.
  return `${boardFolder(view)}/families/${metric}${segment(twin ? `${family} ` : family)}.html`;
}

/** A method has a page on each board, with that board's figures. */
export const entryPath = (view: OnBoard, id: string): string => `${boardFolder(view)}/entries/${segment(id)}.html`;

export const badgePath = (standings: Standings, id: string): string =>
  `${taskFolder(standings)}/entries/${segment(id)}.svg`;

export const versusPath = (view: OnBoard): string => `${boardFolder(view)}/versus.html`;

export const tablePath = (view: OnBoard, file: string): string => `${boardFolder(view)}/tables/${file}`;

export function metricPath(kind: string, id: string): string {
  return `metrics/${segment(kind)}/${segment(id)}.html`;
}
