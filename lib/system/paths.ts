import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { delimiter, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

export const packageRoot: string = dirname(createRequire(import.meta.url).resolve("podium-bench/package.json"));

export const podiumVersion = (): string => createRequire(import.meta.url)(join(packageRoot, "package.json")).version;

/** Where tasks and leaderboards are looked for: the workspace, then the package. A clone of Podium is both. */
export function roots(): string[] {
  const manifest = resolve("package.json");
  const isClone = existsSync(manifest) && /"name":\s*"podium-bench"/.test(readFileSync(manifest, "utf8"));
  return isClone ? [process.cwd()] : [...new Set([process.cwd(), packageRoot])];
}

export function cacheFolder(...parts: string[]): string {
  const { PODIUM_CACHE, XDG_CACHE_HOME } = process.env;
  return resolve(PODIUM_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "podium"), ...parts);
}

/** The folders that `PODIUM_DATA` lists. */
export function dataFolders(): string[] {
  return (process.env.PODIUM_DATA ?? "")
    .split(delimiter)
    .filter(Boolean)
    .map((folder) => resolve(folder));
}

export function isInside(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return steps !== ".." && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/** A path as messages show it: from the current folder, where it lies inside that. */
export function shownPath(path: string): string {
  return isInside(path, process.cwd()) ? relative(process.cwd(), path) || "." : path;
}

let build: string | undefined;

/** A hash of Podium's own code. Caches are keyed on it, so that no build reads what another computed. */
export function buildId(): string {
  build ??= readFileSync(join(packageRoot, "dist/build-id"), "utf8");
  return build;
}
