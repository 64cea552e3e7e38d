import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../data/digest.ts";
import { boardFolders, compactJson } from "../ranking/standings-file.ts";
import { InputError } from "../system/errors.ts";
import { exclusively } from "../system/locks.ts";
import { shownPath } from "../system/paths.ts";
import { writeAtomic } from "../system/write.ts";
import type { Task } from "../task/task.ts";
import { type Entry, folderOf } from "./entry.ts";
import { statBelow } from "./guarded.ts";
import { type EntryPlace, entriesOf, entryPath, keptName, readEntryFrom } from "./read-entry.ts";
import { writeBlocks, writeFigures, writeScores } from "./scores-file.ts";

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

/** Covers the figures, but not the times. */
export function checksumOf({ rows, figures }: Entry): string {
  const untimed = rows.map((row) => ({ ...row, seconds: undefined }));
  return digestOf([writeScores(untimed), writeBlocks(rows), writeFigures(figures)]);
}

/** The entry of this name, in the workspace or else the package. */
export function findEntry(task: Task, name: string): EntryPlace | undefined {
  const folder = folderOf(name);
  const place = entriesOf(task).find((each) => each.folder.toLowerCase() === folder.toLowerCase());
  if (place && place.folder !== folder)
    throw new InputError(
      `${shownPath(entryPath(place))} differs from "${name}" only in capitals, which some systems ignore; choose another name`,
    );
  return place;
}

/**
 * Writes the entries that `make` returns into the workspace, each as a whole, and returns their folders.
 * No other command writes this task's entries meanwhile, so `make` may build on what it reads.
 */
export async function writeEntries(task: Task, make: () => Entry[]): Promise<string[]> {
  const [boards] = boardFolders();
  const entries = join(boards, task.id, "entries");
  statBelow(boards, task.id, "entries");
  return exclusively(join(entries, ".lock"), () => {
    settle(entries);
    return make().map((entry) => swapIn({ boards, task: task.id, folder: folderOf(entry.info.name) }, entry));
  });
}

/** Clears what killed commands left: drafts go, and an entry that was moved aside returns unless it was replaced. */
function settle(entries: string): void {
  const names = readdirSync(entries);
  for (const name of names) {
    const [, folder, state] = /^\.([^.].*)\.(new|old)$/.exec(name) ?? [];
    if (state === "old" && !names.includes(folder)) renameSync(join(entries, name), join(entries, folder));
    else if (state) remove(join(entries, name));
  }
}

function filesOf(entry: Entry): [name: string, text: string | undefined][] {
  const { info, rows, figures, program } = entry;
  return [
    ["entry.json", compactJson({ ...info, checksum: checksumOf(entry) })],
    ["scores.csv", info.evidence === "reported" && info.per === "family" ? writeFigures(figures) : writeScores(rows)],
    ["blocks.csv", writeBlocks(rows)],
    ...Object.entries(program?.files ?? {}).map(([name, text]): [string, string] => [`source/${name}`, text]),
  ];
}

/** At every moment a reader finds the old entry or the new one, whole. */
function swapIn(place: EntryPlace, entry: Entry): string {
  const { boards, task, folder } = place;
  const draft = `.${folder}.new`;
  const [target, staged, kept] = [folder, draft, keptName(folder)].map((each) => entryPath({ ...place, folder: each }));
  try {
    for (const [name, text] of filesOf(entry)) {
      statBelow(boards, task, "entries", draft, ...name.split("/"));
      if (text !== undefined) writeAtomic(join(staged, name), text);
    }
    // What cannot be read back must not replace what can.
    readEntryFrom(place, draft);
    if (statBelow(boards, task, "entries", folder)) renameSync(target, kept);
    renameSync(staged, target);
    remove(kept);
  } finally {
    remove(staged);
  }
  return target;
}
