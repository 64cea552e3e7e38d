import { join } from "node:path";
import type { Entry } from "../../entries/entry.ts";
import { boardFolders, type EntryPlace, listEntries, listLeaderboards } from "../../entries/places.ts";
import { readEntry } from "../../entries/read-entry.ts";
import type { Standings } from "../../ranking/standings.ts";
import { isComputedFrom, readStandings, STANDINGS_FILE } from "../../ranking/standings-file.ts";
import { abridge, InputError, unknownName } from "../../system/errors.ts";
import { roots } from "../../system/paths.ts";
import { taskIdOf } from "../../task/find.ts";
import { familiesOn, viewsOf } from "../view.ts";
import type { Page } from "./addresses.ts";
import { entryPages } from "./entry-page.ts";
import { familyPage } from "./family-page.ts";
import { homePage } from "./home-page.ts";
import { type Audit, metricPages } from "./metric-pages.ts";
import { startPage } from "./start-page.ts";
import { taskPage } from "./task-page.ts";
import { loadTemplates } from "./templates.ts";
import { storedCases, versusPage } from "./versus-page.ts";

export interface SiteOptions {
  title?: string;
  /** Where the site will be served, which badges and citations need. */
  url?: string;
  /** A folder whose files replace those of the same name in `site/`. */
  templates?: string;
  /** The repository that holds the leaderboards, which the page on submitting links to. */
  repository?: string;
  /** By default the workspace's tasks that have standings, or with none of those the packaged ones. */
  tasks?: string[];
  /** The packaged tasks too. */
  all?: boolean;
  /** The `leaderboards` folders to read. By default the workspace's and the package's. */
  folders?: string[];
  /** For the metrics' pages, which are built last. */
  audit?: Audit | Promise<Audit>;
}

export interface Site {
  /** Text by path from the site's root. */
  files: Map<string, string>;
  /** What was left out, and why. */
  notices: string[];
}

const ASSETS = ["style.css", "site.js", "versus.js", "icon.svg"];

/** The whole site, from the stored standings and entries alone. The same files always give the same text. */
export async function buildSite(options: SiteOptions = {}): Promise<Site> {
  const { title: siteTitle = "Podium", folders = boardFolders(), repository } = options;
  const url = options.url?.replace(/\/?$/, "/");
  const templates = loadTemplates(options.templates);

  const files = new Map(ASSETS.map((name) => [name, templates.asset(name)]));
  const notices: string[] = [];
  function add({ path, also, template, content: own, downloads = [] }: Page): void {
    for (const { href, text } of downloads) files.set(href, text());
    for (const at of also ? [path, also] : [path]) {
      const whole = { ...own, siteTitle, url, repository, path, root: "../".repeat(at.split("/").length - 1) };
      const content = templates.render(template, whole);
      files.set(at, at.endsWith(".html") ? templates.render("layout", { ...whole, content }) : content);
    }
  }
  const all: Standings[] = [];
  const [known, own] = [listLeaderboards(folders), listLeaderboards(folders.slice(0, 1))];
  const wanted = options.tasks?.map(taskIdOf) ?? (options.all || own.length === 0 ? known : own);
  if (!options.tasks && wanted.length < known.length)
    notices.push(
      `This folder's own leaderboards are built. --all adds the ${known.length - wanted.length} packaged ones.`,
    );
  for (const task of chosenTasks(wanted, known)) {
    const standings = readStandings(task, folders);
    if (!standings) {
      notices.push(`${task} has no standings yet; "podium rank ${task}" writes them`);
      continue;
    }
    try {
      pagesOf(standings, storedEntries(task, standings, folders, notices)).forEach(add);
    } catch (error) {
      if (error instanceof InputError) throw error;
      // Podium writes this file, so it has no schema, but it can be edited or badly merged.
      const problem = `${join("leaderboards", task, STANDINGS_FILE)}: ${(error as Error).message}`;
      throw new InputError(`${problem}; "podium rank ${task}" writes it again`, { cause: error });
    }
    all.push(standings);
  }
  [homePage(all), startPage(all, repository, roots().length === 1), ...metricPages(all, await options.audit)].forEach(
    add,
  );
  return { files, notices };
}

function chosenTasks(wanted: string[], known: string[]): string[] {
  const stranger = wanted.find((id) => !known.includes(id));
  if (stranger !== undefined) throw new InputError(unknownName("leaderboard", stranger, known));
  return known.filter((id) => wanted.includes(id));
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
