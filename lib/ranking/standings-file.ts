import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { readJsonBelow, statBelow } from "../entries/guarded.ts";
import { naturalOrder } from "../system/names.ts";
import { isInside, packageRoot, roots } from "../system/paths.ts";
import type { Task } from "../task/task.ts";
import type { Standings } from "./standings.ts";

export const STANDINGS_FILE = "standings.json";
export const STANDINGS_MEBIBYTES = 64;

/** The workspace's `leaderboards` folder, which is the one written to, and then the package's. */
export function boardFolders(): string[] {
  return roots().map((root) => join(root, "leaderboards"));
}

/** A task file of the user's may share its id with a packaged task, but not that task's leaderboard. */
export function foldersOf({ file }: Pick<Task, "file">): string[] {
  return boardFolders().slice(0, isInside(file, join(packageRoot, "tasks")) ? 2 : 1);
}

/** The ids of the tasks that have a folder in one of these. */
export function listBoards(folders = boardFolders()): string[] {
  const items = folders.filter(existsSync).flatMap((folder) => readdirSync(folder, { withFileTypes: true }));
  const ids = items.filter((item) => !item.isFile() && !item.name.startsWith(".")).map(({ name }) => name);
  return [...new Set(ids)].sort(naturalOrder);
}

/** A task's stored standings, from the first folder that has them. */
export function readStandings(task: string, folders = boardFolders()): Standings | undefined {
  const folder = folders.find((each) => statBelow(each, task, STANDINGS_FILE));
  return folder ? (readJsonBelow(folder, [task, STANDINGS_FILE], STANDINGS_MEBIBYTES) as Standings) : undefined;
}

/** JSON with each innermost object on one line, so that a changed figure changes one line of a diff. */
export function compactJson(value: unknown): string {
  const isNested = (each: unknown): each is object =>
    typeof each === "object" &&
    each !== null &&
    (!Array.isArray(each) || each.some((item) => typeof item !== "number"));
  function write(each: unknown, indent: string): string {
    if (!isNested(each)) return JSON.stringify(each);
    const items = Object.entries(each).filter(([, item]) => item !== undefined);
    const flat = items.some(([, item]) => isNested(item)) ? undefined : JSON.stringify(each);
    if (flat && (!Array.isArray(each) || flat.length < 100)) return flat;
    const [open, close] = Array.isArray(each) ? "[]" : "{}";
    const label = (key: string) => (Array.isArray(each) ? "" : `${JSON.stringify(key)}: `);
    const lines = items.map(([key, item]) => `${indent}\t${label(key)}${write(item, `${indent}\t`)}`);
    return `${open}\n${lines.join(",\n")}\n${indent}${close}`;
  }
  return `${write(value, "")}\n`;
}
