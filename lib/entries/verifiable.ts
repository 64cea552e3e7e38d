import { boardFolders } from "../ranking/standings-file.ts";
import type { Task } from "../task/task.ts";
import { type EntryPlace, entriesOf, needEntry } from "./read-entry.ts";
import type { Verdict } from "./verify.ts";

/** The named entries, or else the workspace's. With `orPackaged`, those that ship with the task stand in for none. */
export function entriesToVerify(task: Task, names: string[] | undefined, orPackaged: boolean): EntryPlace[] {
  if (names?.length) return names.map((name) => needEntry(task, name));
  const all = entriesOf(task);
  const own = all.filter(({ boards }) => boards === boardFolders()[0]);
  return own.length === 0 && orPackaged ? all : own;
}

/** The verdict on an entry that could not even be tried. */
export function unverified({ task, folder }: EntryPlace, reason: string): Verdict {
  return { task, entry: folder, outcome: "unverified", checked: 0, of: 0, problems: [reason] };
}
