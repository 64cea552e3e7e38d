// A leaderboard's files may come from a stranger's pull request, so none may lead anywhere else.
import { lstatSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { InputError } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";

const LONGEST_PATH = 600;

/** What lies at `parts` below `root`, if anything. No step may be a link or leave its folder. */
export function statBelow(root: string, ...parts: string[]): Stats | undefined {
  const odd = parts.some((part) => /^\.{0,2}$|[/\\:\0]/.test(part) || Buffer.byteLength(part) > 255);
  if (odd || parts.join("/").length > LONGEST_PATH)
    throw new InputError(
      `${shownPath(root)}: ${JSON.stringify(parts.join("/"))} is not a plain path inside this folder`,
    );
  let path = root;
  let stats: Stats | undefined;
  for (const part of parts) {
    if (stats && !stats.isDirectory()) throw new InputError(`${shownPath(path)}: not a folder`);
    path = join(path, part);
    stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (stats.isSymbolicLink()) throw new InputError(`${shownPath(path)}: a leaderboard may hold no symbolic link`);
  }
  return stats;
}

/** The path of a plain file below `root`, of at most `mebibytes`. */
export function fileBelow(root: string, parts: string[], mebibytes: number): string {
  const stats = statBelow(root, ...parts);
  const path = join(root, ...parts);
  if (!stats?.isFile()) throw new InputError(`${shownPath(path)}: ${stats ? "not a file" : "no such file"}`);
  if (stats.size > mebibytes * 2 ** 20) throw new InputError(`${shownPath(path)}: over the limit for its size`);
  return path;
}

/** The text of such a file. */
export function readBelow(root: string, parts: string[], mebibytes: number): string {
  return new TextDecoder().decode(readFileSync(fileBelow(root, parts, mebibytes)));
}

/** A JSON file of a format from 1 to `latest`. */
export function readJsonBelow(root: string, parts: string[], mebibytes: number, latest = 1): unknown {
  const text = readBelow(root, parts, mebibytes);
  const file = shownPath(join(root, ...parts));
  let value: { version?: number } | null;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file}: ${(error as Error).message}`);
  }
  if (!(Number.isInteger(value?.version) && Number(value?.version) >= 1 && Number(value?.version) <= latest))
    throw new InputError(`${file}: not of format ${latest} or earlier, which this Podium reads`);
  return value;
}
