// Where leaderboards and their entries lie.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../data/digest.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { naturalOrder } from "../system/names.ts";
import { isInside, packageRoot, roots, shownPath } from "../system/paths.ts";
import type { Task } from "../task/task.ts";
import { statBelow } from "./guarded.ts";

/** An entry lies at `<boards>/<task>/entries/<folder>`, where `boards` is a `leaderboards` folder. */
export interface EntryPlace {
  boards: string;
  task: string;
  folder: string;
}

export const entryPath = ({ boards, task, folder }: EntryPlace): string => join(boards, task, "entries", folder);

/** While an entry is being replaced, and if that is cut short, the old one lies under this name. */
export const keptName = (folder: string): string => `.${folder}.old`;

/** Safe as one part of a path or an address on every system. Windows reserves the device names. */
const PLAIN = /^(?!(con|prn|aux|nul|com\d|lpt\d)(\.|$))[a-z0-9]([\w.-]*[\w-])?$/i;

/**
 * The folder of an entry: its name where that is plain, and otherwise what is plain in it with a hash.
 *
 * @example folderOf("../MOMENT (FT)") // "MOMENT-FT-" and six digits of a hash
 */
export function folderOf(name: string): string {
  if (PLAIN.test(name)) return name;
  return [...(name.match(/[a-z0-9]+/gi) ?? ["entry"]), digestOf(name).slice(0, 6)].join("-");
}

/**
 * The workspace's `leaderboards` folder, which is the one written to, and then the package's. A task file of the
 * user's may share its id with a packaged task, but not that task's leaderboard.
 */
export function boardFolders(task?: Pick<Task, "file">): string[] {
  const own = task && !isInside(task.file, join(packageRoot, "tasks"));
  return (own ? roots().slice(0, 1) : roots()).map((root) => join(root, "leaderboards"));
}

/** The ids of the tasks that have a folder in one of these. */
export function listLeaderboards(folders = boardFolders()): string[] {
  const items = folders.filter(existsSync).flatMap((folder) => readdirSync(folder, { withFileTypes: true }));
  const ids = items.filter((item) => !item.isFile() && !item.name.startsWith(".")).map(({ name }) => name);
  return [...new Set(ids)].sort(naturalOrder);
}

/** A task's entries in these `leaderboards` folders, sorted. Of two with one name, the earlier folder's counts. */
export function listEntries(task: string, folders: string[]): EntryPlace[] {
  const places = new Map<string, EntryPlace>();
  for (const boards of folders.filter((each) => statBelow(each, task, "entries")?.isDirectory())) {
    for (const item of readdirSync(join(boards, task, "entries"), { withFileTypes: true })) {
      const folder = /^\.(.+)\.old$/.exec(item.name)?.[1] ?? item.name;
      if (item.isFile() || folder.startsWith(".") || places.has(folder)) continue;
      places.set(folder, { boards, task, folder });
    }
  }
  return [...places.values()].sort((a, b) => (a.folder < b.folder ? -1 : 1));
}

/** The workspace's entries, and for a packaged task those that ship with it. */
export const entriesOf = (task: Task): EntryPlace[] => listEntries(task.id, boardFolders(task));

/** The entry that has this name, or this folder. */
export function findEntry(task: Task, name: string): EntryPlace | undefined {
  const folder = folderOf(name.normalize());
  const place = entriesOf(task).find((each) => each.folder.toLowerCase() === folder.toLowerCase());
  if (!place || place.folder === folder) return place;
  throw new InputError(
    `${shownPath(entryPath(place))} differs from "${name}" only in capitals, which some systems ignore; choose another name`,
  );
}

export function needEntry(task: Task, name: string): EntryPlace {
  const places = entriesOf(task);
  const folders = places.map(({ folder }) => folder);
  const place = places[folders.indexOf(folderOf(name.normalize()))];
  if (!place) throw new InputError(`${task.id}: ${unknownName("entry", name, folders)}`);
  return place;
}

export function nameTaken(place: EntryPlace, why = ""): InputError {
  const advice = "Choose another --name, or overwrite it with --replace.";
  return new InputError(`${shownPath(entryPath(place))} already exists. ${why}\n${advice}`);
}
