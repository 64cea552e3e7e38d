// One task's part of the site.
import { join } from "node:path";
import type { Entry } from "../../entries/entry.ts";
import { type EntryPlace, listEntries } from "../../entries/places.ts";
import { readEntry } from "../../entries/read-entry.ts";
import type { Standings } from "../../ranking/standings.ts";
import { isComputedFrom, readStandings, STANDINGS_FILE } from "../../ranking/standings-file.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { familiesOn, viewsOf } from "../view.ts";
import type { Page } from "./addresses.ts";
import { entryPages } from "./entry-page.ts";
import { familyPage } from "./family-page.ts";
import { type Look, rendererFor } from "./render.ts";
import { taskPage } from "./task-page.ts";
import { storedCases, versusPage } from "./versus-page.ts";

export interface TaskFiles {
  /** Absent where the task has none yet. */
  standings?: Standings;
  files: [path: string, content: string | Uint8Array][];
  notices: string[];
}

/** Gives the function that builds a task's files from these `leaderboards` folders. */
export function taskBuilder(folders: string[], look: Look): (task: string) => TaskFiles {
  const { filesOf } = rendererFor(look);
  return (task) => {
    const standings = readStandings(task, folders);
    if (!standings) return { files: [], notices: [`${task} has no standings yet; "podium rank ${task}" writes them`] };
    try {
      const notices: string[] = [];
      const pages = pagesOf(standings, storedEntries(task, standings, folders, notices));
      return { standings, files: pages.flatMap(filesOf), notices };
    } catch (error) {
      if (error instanceof InputError) throw error;
      // Podium writes this file, so it has no schema, but it can be edited or badly merged.
      const problem = `${join("leaderboards", task, STANDINGS_FILE)}: ${(error as Error).message}`;
      throw new InputError(`${problem}; "podium rank ${task}" writes it again`, { cause: error });
    }
  };
}

function pagesOf(standings: Standings, entries: Map<string, Entry>): Page[] {
  const boards = viewsOf(standings).map((view) => ({ view, stored: storedCases(view, entries) }));
  return [
    ...boards.flatMap(({ view, stored }) => [
      ...standings.metrics.flatMap((metric) => [
        taskPage({ ...view, metric }),
        ...familiesOn(view.board).map((family) => familyPage({ ...view, metric }, family)),
      ]),
      versusPage(view, stored),
    ]),
    ...entryPages(boards, entries),
  ];
}

/** The entries that the standings rank, by folder. A page never joins one entry's figures to another's source. */
function storedEntries(task: string, standings: Standings, folders: string[], notices: string[]): Map<string, Entry> {
  const places = new Map(listEntries(task, folders).map((place) => [place.folder, place]));
  const ranked = new Set(
    standings.boards.flatMap(({ rows, apart }) => [...rows, ...apart].flatMap(({ entry }) => entry ?? [])),
  );
  const again = `run "podium rank ${task}"`;
  const entries = [...ranked].map((folder): [string, Entry] => {
    const entry = places.has(folder) && readEntry(places.get(folder) as EntryPlace);
    if (entry && isComputedFrom(standings, entry)) return [folder, entry];
    throw new InputError(
      `the standings of ${task} list ${folder}, which ${entry ? "has changed since" : "is gone"}; ${again}`,
    );
  });
  const unranked = [...places.keys()].filter((folder) => !ranked.has(folder));
  if (unranked.length > 0) notices.push(`the standings of ${task} lack ${abridge(unranked)}; ${again}`);
  if (standings.version === 1) notices.push(`the standings of ${task} follow the rules of Podium 0.1; ${again}`);
  return new Map(entries);
}
