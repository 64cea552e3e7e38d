import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { importedNames } from "../sandbox/node/libraries.ts";
import { languageOf, type Program, type ProgramOptions, readProgram } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { isInside, packageRoot, shownPath } from "../system/paths.ts";

/** Someone else's function, inside a program that calls it. */
export interface Target {
  /** As the user wrote it. */
  name: string;
  program: Program;
  /** A Python module's name, or a file's path inside the program. */
  module: string;
  function: string;
}

const MODULE_NAME = /^[A-Za-z_]\w*(\.\w+)*$/;
const caller = (extension: string) => join(packageRoot, `lib/audit/callers/podium_caller.${extension}`);
const isFile = (path: string) => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

/** Reads `file:function` with the sources that it imports, or names `module:function` of an installed package. */
export function readTarget(name: string, { include = [], params }: ProgramOptions = {}): Target {
  const [, place, functionName] = /^(.+):([^:/\\]+)$/.exec(name) ?? [];
  if (!place) throw new InputError(`--against takes file:function, such as metrics.py:vus_pr, not "${name}"`);
  const target = (module: string, extension: string, sources: string[], home?: string): Target => ({
    name,
    module,
    function: functionName,
    program: readProgram(caller(extension), { modules: sources, include, home, params }),
  });
  if (MODULE_NAME.test(place) && !/\.(py|m?[jt]s)$/.test(place) && !isFile(place)) {
    const found = target(place, "py", pythonSources(moduleAt(place, [process.cwd()]), [process.cwd()]));
    // The host imports, once for all calls, whatever a source names.
    found.program.files["podium_imports.py"] = `import ${place}\n`;
    return found;
  }
  const path = resolve(place);
  if (!isFile(path)) throw new InputError(`${shownPath(path)}: no such file`);
  if (languageOf(path) === "typescript") {
    const sources = scriptSources(path);
    let home = dirname(path);
    while (!sources.every((each) => isInside(each, home))) home = dirname(home);
    return target(relative(home, path).replaceAll(sep, "/"), "ts", sources, home);
  }
  // A folder needs no __init__.py to be a package, which only a relative import then shows.
  let top = /^from \./m.test(readFileSync(path, "utf8")) ? dirname(path) : path;
  while (isFile(join(dirname(top), "__init__.py")) && dirname(top) !== top) top = dirname(top);
  const home = dirname(top);
  const module =
    top === path
      ? basename(path)
      : relative(home, path)
          .replace(/(.__init__)?\.py$/, "")
          .replaceAll(sep, ".");
  return target(module, "py", pythonSources([top], [home, process.cwd()]));
}

/** The file or folder that holds a module's top package, if it is the user's own. */
function moduleAt(module: string, homes: string[]): string[] {
  const [top, next] = module.split(".");
  const places = homes.map((home) => join(home, top));
  const isPackage = (folder: string) =>
    ["__init__.py", `${next}.py`, join(`${next}`, "__init__.py")].some((name) => existsSync(join(folder, name)));
  return places
    .flatMap((place) => (isPackage(place) ? [place] : isFile(`${place}.py`) ? [`${place}.py`] : []))
    .slice(0, 1);
}

/** These modules and packages, and those beside them that they import. Only sources go in, so no data can. */
function pythonSources(first: string[], homes: string[]): string[] {
  const found = new Set(first);
  for (const place of found) {
    for (const source of Object.values(readProgram(caller("py"), { modules: [place] }).files).slice(1)) {
      for (const [, from, names] of source.matchAll(/^[ \t]*(?:from +([\w.]+) +)?import +\(?([\w., ]*)/gm)) {
        const modules = names.split(",").map((name) => `${from ? `${from}.` : ""}${name.trim().split(" ")[0]}`);
        for (const module of modules.filter((each) => /^\w/.test(each)))
          for (const each of moduleAt(module, homes)) found.add(each);
      }
    }
  }
  return [...found];
}

/** A script and every script that it reaches by a relative import. */
function scriptSources(path: string): string[] {
  const found = new Set([path]);
  for (const file of found) {
    for (const [, specifier] of readFileSync(file, "utf8").matchAll(
      /(?:from|import|require\()\s*["'](\.[^"']*)["']/g,
    )) {
      const place = resolve(dirname(file), specifier);
      const source = importedNames(place).find((each) => /\.m?[jt]s$/.test(each) && isFile(each));
      if (source) found.add(source);
    }
  }
  return [...found];
}
