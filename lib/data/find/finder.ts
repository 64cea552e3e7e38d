import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { InputError } from "../../system/errors.ts";
import { exclusively } from "../../system/locks.ts";
import { cacheFolder, dataFolders, shownPath } from "../../system/paths.ts";
import { digestOf } from "../digest.ts";
import type { DataFile } from "./data-file.ts";
import type { DownloadProgress } from "./download.ts";
import { listFiles } from "./files.ts";
import { isIntact, keepReceipt } from "./receipts.ts";
import type { Source } from "./source.ts";

export interface FinderOptions {
  /** Whether to download what is not here, or only what is asked for with `need`. `PODIUM_OFFLINE=1` always says no. */
  download?: boolean | "needed";
  onDownload?: DownloadProgress;
  /** Hears of files that are left out. */
  onNotice?(notice: string): void;
}

/** Turns a task's sources into files, and remembers what it found and what it did not. */
export interface Finder {
  options: FinderOptions;
  /** Undefined if the source is not here and cannot be downloaded. */
  find(source: Source): Promise<DataFile[] | undefined>;
  /** As `find`, for a source without which the cases cannot even be listed. */
  need(source: Source): Promise<DataFile[]>;
  /** As `need`, for a source that must be a single file. */
  needFile(source: Source): Promise<DataFile>;
  /** A source's path, to where it is. */
  found: Map<string, string>;
  /** A source's path, to a sentence that says which file to put where. */
  missing: Map<string, string>;
}

/** A second command waits for the first one's download, and does not replace a file that is being read. */
async function downloadOnce(source: Source, target: string, onProgress?: DownloadProgress): Promise<void> {
  const { download } = await import("./download.ts");
  async function unlessDone(): Promise<void> {
    if (!(await isIntact(target))) keepReceipt(target, await download(source, target, onProgress));
  }
  await exclusively(join(dirname(target), ".lock"), unlessDone, { waitMs: Number.POSITIVE_INFINITY });
}

/** `folder` is that of the task file. */
export function createFinder(folder: string, options: FinderOptions = {}): Finder {
  const folders = [folder, process.cwd(), resolve("data"), ...dataFolders()];
  const found = new Map<string, string>();
  const missing = new Map<string, string>();

  async function locate(source: Source, needed: boolean): Promise<string | undefined> {
    // A zip may have been unpacked where it lay, and a plain file packed.
    const paths = [source.path, ...(source.also ?? [])];
    const spellings = paths.flatMap((each) => [each, each.replace(/\.(zip|gz)$/i, ""), `${each}.gz`]);
    const path = folders.flatMap((each) => spellings.map((name) => resolve(each, name))).find(existsSync);
    if (path) return path;
    // Filed under the address, since two tasks may well give different data one path.
    const target = cacheFolder("downloads", digestOf([source.url, source.sha256]), basename(resolve(source.path)));
    if (source.url && (await isIntact(target))) return target;
    let why = existsSync(target) ? "has been damaged since it was downloaded" : "is not here";
    if (
      source.url &&
      (options.download === "needed" ? needed : options.download) &&
      process.env.PODIUM_OFFLINE !== "1"
    ) {
      try {
        await downloadOnce(source, target, options.onDownload);
        return target;
      } catch (error) {
        if (error instanceof InputError) throw error;
        why = `could not be downloaded (${(error as Error).message})`;
      }
    }
    const from = source.url ?? source.page;
    const advice = from
      ? `Get it from ${from} and save it as ${shownPath(resolve("data", source.path))}, or under a folder that PODIUM_DATA lists`
      : `It was looked for at ${[...new Set(folders.map((each) => shownPath(resolve(each, source.path))))].join(", ")}`;
    missing.set(source.path, `${source.path} ${why}. ${advice}`);
    return undefined;
  }

  async function find(source: Source, needed = false): Promise<DataFile[] | undefined> {
    const path = found.get(source.path) ?? (missing.has(source.path) ? undefined : await locate(source, needed));
    if (!path) return undefined;
    found.set(source.path, path);
    return listFiles(path);
  }

  async function need(source: Source): Promise<DataFile[]> {
    const files = await find(source, true);
    if (!files) throw new InputError([...missing.values()].join("\n"));
    return files;
  }

  async function needFile(source: Source): Promise<DataFile> {
    const files = await need(source);
    if (files.length !== 1) throw new InputError(`${source.path}: expected one file, and it holds ${files.length}`);
    return files[0];
  }

  return { options, find, need, needFile, found, missing };
}
