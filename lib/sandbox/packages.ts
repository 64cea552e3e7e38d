// A package's code can change while its version stays, so a cached result is tied to the files that it imported.
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { digestOf } from "../data/digest.ts";
import type { Launch } from "./launch.ts";

/** Stamps by package name. They hold for one launch. */
let known = { staged: "", stamps: new Map<string, string>() };

function filesAt(path: string): unknown[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return [path, stats?.size, stats?.mtimeMs, stats?.ctimeMs];
  const names = readdirSync(path).filter((name) => name !== "__pycache__");
  return names.sort().map((name) => filesAt(join(path, name)));
}

/** Changes whenever a file of one of these top-level packages does, or one of them is installed or removed. */
export function packagesStamp({ staged, settings }: Launch, names: string[]): string {
  if (known.staged !== staged) known = { staged, stamps: new Map() };
  for (const name of names.filter((each) => !known.stamps.has(each))) {
    const paths = settings.searchPath.flatMap((folder) =>
      statSync(folder, { throwIfNoEntry: false })?.isDirectory()
        ? readdirSync(folder).flatMap((each) => (each.split(".")[0] === name ? join(folder, each) : []))
        : [],
    );
    known.stamps.set(name, digestOf(paths.map(filesAt)));
  }
  return names.map((name) => known.stamps.get(name)).join();
}
