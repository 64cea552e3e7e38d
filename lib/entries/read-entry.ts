import { readdirSync } from "node:fs";
import { join } from "node:path";
import { foldersOf } from "../ranking/standings-file.ts";
import { languageOf, type Program } from "../sandbox/program.ts";
import { InputError, unknownName } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";
import { checked } from "../task/issues.ts";
import type { Task } from "../task/task.ts";
import { type Entry, entrySchema, folderOf, type InfoOf } from "./entry.ts";
import { readBelow, readJsonBelow, statBelow } from "./guarded.ts";
import { readBlocks, readFigures, readScores } from "./scores-file.ts";

/** Where an entry is: `<boards>/<task>/entries/<folder>`. */
export interface EntryPlace {
  /** A `leaderboards` folder. */
  boards: string;
  task: string;
  folder: string;
}

const MEBIBYTES = { info: 1, scores: 64, source: 32 };
const DEEPEST_PARAMS = 32;

/** While an entry is being replaced, and if that is cut short, the old one lies under this name. */
export const keptName = (folder: string): string => `.${folder}.old`;

export function entryPath({ boards, task, folder }: EntryPlace): string {
  return join(boards, task, "entries", folder);
}

/** A task's entries in these `leaderboards` folders, sorted. Of two with one name, the earlier folder's counts. */
export function listEntries(task: string, boardFolders: string[]): EntryPlace[] {
  const places = new Map<string, EntryPlace>();
  for (const boards of boardFolders) {
    if (!statBelow(boards, task, "entries")?.isDirectory()) continue;
    for (const item of readdirSync(join(boards, task, "entries"), { withFileTypes: true })) {
      const folder = /^\.(.+)\.old$/.exec(item.name)?.[1] ?? item.name;
      if (!item.isFile() && !folder.startsWith(".") && !places.has(folder))
        places.set(folder, { boards, task, folder });
    }
  }
  return [...places.values()].sort((a, b) => (a.folder < b.folder ? -1 : 1));
}

/** The workspace's entries, and for a packaged task those that ship with it. */
export function entriesOf(task: Pick<Task, "id" | "file">): EntryPlace[] {
  return listEntries(task.id, foldersOf(task));
}

/** An entry by its name, or that of its folder. */
export function needEntry(task: Pick<Task, "id" | "file">, name: string): EntryPlace {
  const places = entriesOf(task);
  const place = places.find(({ folder }) => folder === folderOf(name.normalize()));
  if (!place)
    throw new InputError(
      `${task.id}: ${unknownName(
        "entry",
        name,
        places.map(({ folder }) => folder),
      )}`,
    );
  return place;
}

/** The name under which the entry lies now, if it exists. */
function storedName({ boards, task, folder }: EntryPlace): string | undefined {
  return [folder, keptName(folder)].find((name) => statBelow(boards, task, "entries", name));
}

/** Reads and checks an entry. It reads nothing outside the entry's folder, whatever that holds. */
export function readEntry(place: EntryPlace): Entry {
  const state = () => {
    const lying = storedName(place);
    const stats = lying === undefined ? undefined : statBelow(place.boards, place.task, "entries", lying);
    return { lying, mark: [lying, stats?.ino, stats?.ctimeMs].join() };
  };
  // An entry that is replaced while it is being read would be half of each.
  while (true) {
    const { lying, mark } = state();
    try {
      const entry = readEntryFrom(place, lying);
      if (state().mark === mark) return entry;
    } catch (error) {
      if (state().mark === mark) throw error;
    }
  }
}

/** As `readEntry`, from the folder named `lying`, which no other command is changing. */
export function readEntryFrom(place: EntryPlace, lying: string | undefined): Entry {
  const { boards, task, folder } = place;
  const home = [task, "entries", lying ?? folder];
  const shown = (name: string) => shownPath(join(boards, ...home, name));
  const text = (name: string) => readBelow(boards, [...home, name], MEBIBYTES.scores);
  const stored = readJsonBelow(boards, [...home, "entry.json"], MEBIBYTES.info);
  if (deeperThan(stored, DEEPEST_PARAMS)) throw new InputError(`${shown("entry.json")}: nested too deeply`);
  const info = checked(entrySchema, stored, () => shown("entry.json"));
  if (folderOf(info.name) !== folder || info.task !== task)
    throw new InputError(`${shown("entry.json")}: this entry belongs in ${info.task}/entries/${folderOf(info.name)}`);
  if (info.evidence === "reported" && info.per === "family")
    return { info, rows: [], figures: readFigures(shown("scores.csv"), text("scores.csv")) };
  const rows = readScores(shown("scores.csv"), text("scores.csv"), info.evidence !== "reported");
  if (statBelow(boards, ...home, "blocks.csv")) readBlocks(shown("blocks.csv"), text("blocks.csv"), rows);
  const seeds = info.evidence === "run" ? info.seeds : [0];
  if (rows.some(({ seed }) => !seeds.includes(seed)) || rows.length !== seeds.length * countCases(rows))
    throw new InputError(`${shown("scores.csv")}: each case needs one line for each of the seeds ${seeds.join(", ")}`);
  return { info, rows, figures: [], ...(info.evidence === "run" && { program: readSource(boards, home, info) }) };
}

export function countCases(rows: Entry["rows"]): number {
  return new Set(rows.map((row) => row.case)).size;
}

function deeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((each) => deeperThan(each, levels - 1));
}

function readSource(boards: string, home: string[], { name, program }: InfoOf<"run">): Program {
  const { main, params } = program;
  const folder = join(boards, ...home, "source");
  const language = languageOf(join(folder, main));
  if (!program.files.includes(main))
    throw new InputError(`${shownPath(folder)}: ${main} is not among the program's files`);
  let room = MEBIBYTES.source;
  const files = program.files.map((file) => {
    if (languageOf(join(folder, file)) !== language)
      throw new InputError(`${shownPath(folder)}: ${file} is not ${language}`);
    const source = readBelow(boards, [...home, "source", ...file.split("/")], room);
    room -= source.length / 2 ** 20;
    return [file, source];
  });
  // Never `packaged`: a stored program is anyone's, so it always needs the sandbox.
  return { name, language, main, files: Object.fromEntries(files), params, packaged: false };
}
