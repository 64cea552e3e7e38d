import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { digestOf } from "../data/digest.ts";
import { InputError } from "../system/errors.ts";
import { isInside, packageRoot, shownPath } from "../system/paths.ts";
import type { Weights } from "./weights.ts";

export type Language = "python" | "typescript";

/** A program as text and settings. Nothing reads its files again, so what ran is what is recorded. */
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
  /** It ships with Podium, and so may run where there is no sandbox. */
  packaged: boolean;
}

export interface ProgramOptions {
  name?: string;
  /** Modules of the user's own: files, or folders of them. */
  include?: string[];
  /** Includes below this folder keep their place there. By default it is the program's. */
  home?: string;
  params?: Record<string, unknown>;
}

const SOURCES: Record<Language, RegExp> = { python: /\.py$/, typescript: /\.m?[jt]s$/ };
const MOST_FILES = 2000;
const MOST_BYTES = 32 * 2 ** 20;

export function languageOf(path: string): Language {
  const language = (Object.keys(SOURCES) as Language[]).find((each) => SOURCES[each].test(path));
  if (!language) throw new InputError(`${shownPath(resolve(path))}: a program is a .py, .ts or .js file`);
  return language;
}

export function readProgram(given: string, { name, include = [], home, params = {} }: ProgramOptions = {}): Program {
  const path = resolve(given);
  const language = languageOf(path);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new InputError(`${shownPath(path)}: no such file`);
  const paths = new Map([[basename(path), path]]);
  for (const [key, file] of include.flatMap((each) => includedFiles(resolve(each), home ?? dirname(path), language))) {
    if ((paths.get(key) ?? file) !== file)
      throw new InputError(`${shownPath(file)}: the program already has a file named ${key}`);
    paths.set(key, file);
  }
  const bytes = [...paths.values()].reduce((sum, file) => sum + statSync(file).size, 0);
  if (paths.size > MOST_FILES || bytes > MOST_BYTES) {
    throw new InputError(
      `${shownPath(path)}: a program and its includes may have ${MOST_FILES} files and 32 MiB; install a large package in the interpreter instead`,
    );
  }
  const files = Object.fromEntries(
    [...paths].map(([key, file]) => [key, new TextDecoder().decode(readFileSync(file))]),
  );
  const packaged = include.length === 0 && isInside(realpathSync(path), join(packageRoot, "tasks"));
  return { name: name ?? basename(path, extname(path)), language, main: basename(path), files, params, packaged };
}

/** Includes below the program's folder keep their place there; any other is put beside the program. */
function includedFiles(path: string, home: string, language: Language): [key: string, path: string][] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`--include ${shownPath(path)}: no such file or folder`);
  const files = stats.isDirectory() ? sourcesUnder(path, language) : [path];
  if (files.length === 0 || !SOURCES[language].test(files[0]))
    throw new InputError(`--include ${shownPath(path)}: no ${language} source in it`);
  const base = isInside(path, home) ? home : dirname(path);
  return files.map((file) => [relative(base, file).replaceAll(sep, "/"), file]);
}

function sourcesUnder(folder: string, language: Language): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith(".") || entry.name === "node_modules") return [];
    if (entry.isDirectory()) return sourcesUnder(join(folder, entry.name), language);
    return SOURCES[language].test(entry.name) ? [join(folder, entry.name)] : [];
  });
}

/** Covers the sources and the settings. */
export function programDigest({ main, files, params }: Program): string {
  return digestOf({ main, files, params });
}

export interface Length {
  /** Those that are not blank. */
  lines: number;
  characters: number;
}

export function lengthOf(source: string): Length {
  return { lines: source.split("\n").filter((line) => line.trim()).length, characters: source.length };
}
