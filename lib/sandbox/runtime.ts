import { execFile } from "node:child_process";
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../system/errors.ts";
import { packageRoot } from "../system/paths.ts";
import type { Language } from "./program.ts";

/** An interpreter, and what it needs in order to start. */
export interface Runtime {
  executable: string;
  /** The folder with Podium's host for this language. */
  host: string;
  /** Files and folders of the interpreter and its packages. */
  needs: string[];
  /** Python's module search path. */
  searchPath: string[];
  /** The interpreter's version, and that of every installed package. */
  versions: Record<string, string>;
}

const PYTHON_HOST = join(packageRoot, "lib/sandbox/python");
const pythons = new Map<string, Promise<Runtime>>();

export async function findRuntime(language: Language): Promise<Runtime> {
  if (language === "typescript") return nodeRuntime();
  const named = process.env.PODIUM_PYTHON ?? "";
  const runtime = pythons.get(named) ?? pythonRuntime(named);
  pythons.set(named, runtime);
  return runtime;
}

/** Packages may be installed between two calls of the library. */
export const forgetRuntimes = (): void => pythons.clear();

function nodeRuntime(): Runtime {
  const executable = realpathSync(process.execPath);
  // Builds from conda and from Debian keep parts of Node outside the executable.
  const needs = [executable, join(dirname(executable), "../lib"), "/usr/share/nodejs"];
  return {
    executable,
    host: join(packageRoot, "dist/sandbox"),
    needs,
    searchPath: [],
    versions: { node: process.versions.node },
  };
}

async function pythonRuntime(named: string): Promise<Runtime> {
  for (const command of named ? [named] : ["python3", "python"]) {
    const probe = await promisify(execFile)(command, ["-E", "-B", join(PYTHON_HOST, "probe.py")]).catch((error) => {
      if (error.code === "ENOENT") return undefined;
      throw new InputError(`${command} does not run as Python 3.9 or later: ${error.stderr?.trim() || error.message}`);
    });
    if (!probe) continue;
    const { hasNumpy, ...runtime } = JSON.parse(probe.stdout);
    if (hasNumpy) return { ...runtime, host: PYTHON_HOST };
    throw new InputError(
      `Python programs need NumPy, and ${runtime.executable} has none. Install it:\n  ${runtime.executable} -m pip install numpy\n` +
        "or, where that Python may not be changed:\n  python3 -m venv .venv && .venv/bin/pip install numpy && export PODIUM_PYTHON=$PWD/.venv/bin/python",
    );
  }
  throw new InputError(
    named
      ? `PODIUM_PYTHON names ${named}, which does not exist`
      : "no python3 or python on PATH; install Python 3.9 or later with NumPy, or set PODIUM_PYTHON",
  );
}
