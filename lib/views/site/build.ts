import { availableParallelism } from "node:os";
import { join } from "node:path";
import { boardFolders, listLeaderboards } from "../../entries/places.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { packageRoot, roots } from "../../system/paths.ts";
import { taskIdOf } from "../../task/find.ts";
import { homePage } from "./home-page.ts";
import { type Audit, metricPages } from "./metric-pages.ts";
import { type Look, rendererFor } from "./render.ts";
import { startPage } from "./start-page.ts";
import type { TaskFiles } from "./task-files.ts";

export interface SiteOptions extends Look {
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
  /** By path from the site's root: text, or its bytes in UTF-8. */
  files: Map<string, string | Uint8Array>;
  /** What was left out, and why. */
  notices: string[];
}

const ASSETS = ["style.css", "site.js", "versus.js", "icon.svg"];
/** A thread takes as long to start as a task or two take to build. */
const [TASKS_A_THREAD, MOST_THREADS] = [5, 4];

/** The whole site, from the stored standings and entries alone. The same files always give the same text. */
export async function buildSite(options: SiteOptions = {}): Promise<Site> {
  const { folders = boardFolders(), title, url, repository, templates } = options;
  const look = { title, url, repository, templates };
  const { filesOf, asset } = rendererFor(look);
  const [known, own] = [listLeaderboards(folders), listLeaderboards(folders.slice(0, 1))];
  const wanted = options.tasks?.map(taskIdOf) ?? (options.all || own.length === 0 ? known : own);
  const stranger = wanted.find((id) => !known.includes(id));
  if (stranger !== undefined) throw new InputError(unknownName("leaderboard", stranger, known));
  const left = options.tasks ? 0 : known.length - wanted.length;

  const built = await buildTasks(
    known.filter((id) => wanted.includes(id)),
    folders,
    look,
  );
  const all = built.flatMap(({ standings }) => standings ?? []);
  const pages = [
    homePage(all),
    startPage(all, repository, roots().length === 1),
    ...metricPages(all, await options.audit),
  ];
  return {
    files: new Map([
      ...ASSETS.map((name) => [name, asset(name)] as const),
      ...built.flatMap(({ files }) => files),
      ...pages.flatMap(filesOf),
    ]),
    notices: [
      ...(left > 0 ? [`This folder's own leaderboards are built. --all adds the ${left} packaged ones.`] : []),
      ...built.flatMap(({ notices }) => notices),
    ],
  };
}

async function buildTasks(tasks: string[], folders: string[], look: Look): Promise<TaskFiles[]> {
  const threads = Math.min(availableParallelism(), MOST_THREADS, Math.floor(tasks.length / TASKS_A_THREAD));
  if (threads < 2) return tasks.map((await import("./task-files.ts")).taskBuilder(folders, look));
  const pool = new (await import("piscina")).Piscina({
    filename: join(packageRoot, "dist/views/site/thread.js"),
    workerData: { folders, look },
    minThreads: threads,
    maxThreads: threads,
    execArgv: [],
    // Most of what a page is made from is garbage at once, and a larger nursery halves the time to collect it.
    resourceLimits: { maxYoungGenerationSizeMb: 192 },
  });
  const results: (TaskFiles | string)[] = await Promise.all(tasks.map((task) => pool.run(task))).finally(() =>
    pool.destroy(),
  );
  return results.map((result) => {
    if (typeof result === "string") throw new InputError(result);
    return result;
  });
}
