import { readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { programDigest } from "../sandbox/program.ts";
import { significant } from "../system/figures.ts";
import { exclusively } from "../system/locks.ts";
import { writeAtomic } from "../system/write.ts";
import type { Task } from "../task/task.ts";
import { compactJson } from "./compact-json.ts";
import type { Entry } from "./entry.ts";
import { statBelow } from "./guarded.ts";
import { boardFolders, type EntryPlace, entryPath, folderOf, keptName } from "./places.ts";
import { readEntryFrom } from "./read-entry.ts";
import { checksumOf, writeBlocks, writeFigures, writeScores } from "./scores-file.ts";

const LONGEST_MESSAGE = 300;

type Files = Record<string, string | Uint8Array | undefined>;

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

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
    return make().map((entry) => swapIn({ boards, task: task.id, folder: folderOf(entry.name) }, filesOf(task, entry)));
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

/** A message ends with its cause, after any traceback, so its first and last lines are kept. */
function shortened(message: string): string {
  const lines = message.trim().split("\n");
  return [...new Set([lines[0], lines.at(-1)])]
    .join(" … ")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .slice(0, LONGEST_MESSAGE);
}

/** The keys of `entry.json` that depend on the evidence. */
function evidenceOf({ program, seeds, cases, sources, notes, covers, ...entry }: Entry): object {
  if (entry.evidence === "outputs") return { sources, notes, covers };
  if (!program) return { sources, notes, per: cases.length > 0 ? "case" : "family" };
  const { link, provenance = {}, environments, verified, setupSeconds: setup } = entry;
  const { main, files, params } = program;
  const weights =
    program.weights &&
    Object.entries(program.weights).map(([name, { bytes, sha256, address }]) => ({ name, bytes, sha256, address }));
  const setupSeconds = setup && significant(setup, 3);
  const frozen = { main, files: Object.keys(files).sort(), weights, params, digest: programDigest(program) };
  return { link, provenance, program: frozen, seeds: [...Array(seeds).keys()], setupSeconds, environments, verified };
}

function filesOf(task: Task, entry: Entry): Files {
  const { name, evidence, author, description, figures, program } = entry;
  const cases = entry.cases.map((result) => ({ ...result, message: result.message && shortened(result.message) }));
  const date = entry.entry?.date ?? new Date().toISOString().slice(0, 10);
  const kept = Object.entries(program?.weights ?? {}).filter(([, { address }]) => !address);
  const head = { version: 1, name, task: task.id, fingerprint: task.fingerprint, date, evidence, author, description };
  return {
    "entry.json": compactJson({ ...head, ...evidenceOf(entry), checksum: checksumOf({ cases, figures }) }),
    "scores.csv": evidence === "reported" && cases.length === 0 ? writeFigures(figures) : writeScores(cases),
    "blocks.csv": writeBlocks(cases),
    ...Object.fromEntries(Object.entries(program?.files ?? {}).map(([file, text]) => [`source/${file}`, text])),
    ...Object.fromEntries(kept.map(([file, { path }]) => [`source/${file}`, readFileSync(path as string)])),
  };
}

/** At every moment a reader finds the old entry or the new one, whole. */
function swapIn(place: EntryPlace, files: Files): string {
  const { boards, task, folder } = place;
  const draft = `.${folder}.new`;
  const [target, staged, kept] = [folder, draft, keptName(folder)].map((each) => entryPath({ ...place, folder: each }));
  try {
    for (const [name, text] of Object.entries(files)) {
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
