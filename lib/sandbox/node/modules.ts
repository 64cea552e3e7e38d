import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type Context, Script } from "node:vm";
import type { HostSettings } from "../launch.ts";
import type { ModuleBody, Outside } from "./context.ts";
import { importedNames, PROGRAM_LIBRARIES } from "./libraries.ts";

const scripts = new Map<string, Script>();

/** A CommonJS file as a function of `context`. It is compiled once, for every case. */
export function moduleBody(path: string, name: string, context: Context): ModuleBody {
  const script =
    scripts.get(path) ??
    new Script(`(function (exports, require, module) {${readFileSync(path, "utf8").replace(/^#!/, "//")}\n})`, {
      filename: name,
    });
  scripts.set(path, script);
  return script.runInContext(context);
}

/** Imports reach the program's own files and the listed libraries, and nothing else. */
export function resolver({ folder, files }: HostSettings, context: Context): Outside["resolve"] {
  return (specifier, from) => {
    if (PROGRAM_LIBRARIES.includes(specifier)) {
      return {
        name: specifier,
        body: moduleBody(join(__dirname, `${specifier}.cjs`), `library ${specifier}`, context),
      };
    }
    const names = importedNames(posix.join(posix.dirname(from), specifier));
    const name = specifier.startsWith(".") ? names.find((each) => files.includes(each)) : undefined;
    if (!name)
      return `cannot import "${specifier}": a program may import ${PROGRAM_LIBRARIES.join(", ")}, and files given with --include`;
    try {
      return { name, body: moduleBody(join(folder, name), name, context) };
    } catch (error) {
      // A syntax error's stack starts with its file and line.
      return `${(error as Error).stack?.split("\n")[0]}  ${(error as Error).message}`;
    }
  };
}
