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

/** A JSON file as its value, and any other as its bytes. */
function weightsBody(path: string, context: Context): ModuleBody {
  const isJson = path.endsWith(".json");
  const value = isJson ? "JSON.parse(content)" : "new Uint8Array(content)";
  const bodyOf = new Script(`(content) => (_exports, _require, module) => { module.exports = ${value}; }`);
  const bytes = readFileSync(path);
  return bodyOf.runInContext(context)(isJson ? new TextDecoder().decode(bytes) : bytes);
}

/** Imports reach the program's own files and the listed libraries, and nothing else. */
export function resolver({ folder, files, weights }: HostSettings, context: Context): Outside["resolve"] {
  return (specifier, from) => {
    if (PROGRAM_LIBRARIES.includes(specifier)) {
      return {
        name: specifier,
        body: moduleBody(join(__dirname, `${specifier}.cjs`), `library ${specifier}`, context),
      };
    }
    const path = posix.join(posix.dirname(from), specifier);
    if (specifier.startsWith(".") && weights.includes(path))
      return { name: path, body: weightsBody(join(folder, path), context) };
    const names = importedNames(path);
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
