import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { sum } from "simple-statistics";
import { digestOf } from "../data/digest.ts";
import { InputError } from "../system/errors.ts";
import { isInside, packageRoot, shownPath } from "../system/paths.ts";
import { MOST_WEIGHT_BYTES, type Weights, weightAt } from "./weights.ts";

export type Language = "python" | "typescript";

/** A program as text and settings. Nothing reads its sources again, so what ran is what is recorded. */
export interface Program {
  name: string;
  language: Language;
  /** The main file's key in `files`. */
  main: string;
  /** Sources by relative path: the main file and what was included. */
  files: Record<string, string>;
  /** The included files that are not source, if there are any. */
  weights?: Weights;
  params: Record<string, unknown>;
  /** What it last ran with. The packages that it declares are installed at these versions. */
  versions?: Record<string, string>;
  /** It ships with Podium, and so may run where there is no sandbox. */
  packaged: boolean;
}

export interface ProgramOptions {
  name?: string;
  /** Modules and weights of the user's own: files, or folders of them. */
  include?: string[];
  /** As `include`, but only their sources. */
  modules?: string[];
  /** Includes below this folder keep their place there. By default it is the program's. */
  home?: string;
  params?: Record<string, unknown>;
}

const SOURCES: Record<Language, RegExp> = { python: /\.py$/, typescript: /\.m?[jt]s$/ };
export const MOST_FILES = 2000;
const GENERATED = ["node_modules", "__pycache__"];
const MOST_BYTES = 32 * 2 ** 20;

export const isSource = (path: string, language: Language): boolean => SOURCES[language].test(path);

export function languageOf(path: string): Language {
  const language = (Object.keys(SOURCES) as Language[]).find((each) => isSource(path, each));
  if (!language) throw new InputError(`${shownPath(resolve(path))}: a program is a .py, .ts or .js file`);
  return language;
}

export function readProgram(given: string, options: ProgramOptions = {}): Program {
  const path = resolve(given);
  const {
    name = basename(path, extname(path)),
    include = [],
    modules = [],
    home = dirname(path),
    params = {},
  } = options;
  const language = languageOf(path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${shownPath(path)}: no such file`);
  const paths = new Map([[basename(path), path]]);
  for (const [key, file] of [
    ...modules.flatMap((each) => includedFiles(resolve(each), home, (file) => isSource(file, language))),
    ...include.flatMap((each) => includedFiles(resolve(each), home, () => true)),
  ]) {
    if ((paths.get(key) ?? file) !== file)
      throw new InputError(`${shownPath(file)}: the program already has a file named ${key}`);
    paths.set(key, file);
  }
  const [sources, others] = [true, false].map((wanted) =>
    [...paths].filter(([key]) => isSource(key, language) === wanted),
  );
  const bytesOf = (some: typeof sources) => sum(some.map(([, file]) => statSync(file).size));
  if (paths.size > MOST_FILES || bytesOf(sources) > MOST_BYTES || bytesOf(others) > MOST_WEIGHT_BYTES) {
    throw new InputError(
      `${shownPath(path)}: a program and its includes may have ${MOST_FILES} files and 32 MiB of source, with 64 GiB of weights; declare a large package instead of including it`,
    );
  }
  const files = Object.fromEntries(sources.map(([key, file]) => [key, new TextDecoder().decode(readFileSync(file))]));
  const weights = Object.fromEntries(others.map(([key, file]) => [key, weightAt(realpathSync(file))]));
  const packaged = include.length + modules.length === 0 && isInside(realpathSync(path), join(packageRoot, "tasks"));
  return { name, language, main: basename(path), files, ...(others.length > 0 && { weights }), params, packaged };
}

type Wanted = (file: string) => boolean;

/** Includes below the program's folder keep their place there; any other is put beside the program. */
function includedFiles(path: string, home: string, wanted: Wanted): [key: string, path: string][] {
  const files: string[] = [];
  addFiles(path, wanted, files, []);
  if (files.length === 0) throw new InputError(`--include ${shownPath(path)}: nothing in it to include`);
  const base = isInside(path, home) ? home : dirname(path);
  return files.map((file) => [relative(base, file).replaceAll(sep, "/"), file]);
}

/** Follows links, of which a Hugging Face snapshot consists. Hidden files, such as `.env`, are taken only by name. */
function addFiles(path: string, wanted: Wanted, files: string[], above: string[]): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    if (!wanted(path)) return;
    if (!stats?.isFile())
      throw new InputError(`--include ${shownPath(path)}: ${stats ? "not a plain file" : "no such file or folder"}`);
    files.push(path);
    return;
  }
  const real = realpathSync(path);
  if (above.includes(real)) throw new InputError(`--include ${shownPath(path)}: a link to a folder that holds it`);
  for (const name of readdirSync(path)) {
    if (files.length > MOST_FILES) return;
    if (!name.startsWith(".") && !GENERATED.includes(name)) addFiles(join(path, name), wanted, files, [...above, real]);
  }
}

/** Covers the sources, the weights and the settings. */
export function programDigest({ main, files, weights, params }: Program): string {
  const hashes = weights && Object.entries(weights).map(([name, { sha256, bytes }]) => [name, [sha256, bytes]]);
  return digestOf({ main, files, params, weights: hashes && Object.fromEntries(hashes) });
}

export interface Length {
  /** Those that are not blank. */
  lines: number;
  characters: number;
}

export function lengthOf(source: string): Length {
  return { lines: source.split("\n").filter((line) => line.trim()).length, characters: source.length };
}
