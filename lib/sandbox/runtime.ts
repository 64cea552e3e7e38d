import { execFile } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { promisify } from "node:util";
import { InputError } from "../system/errors.ts";
import { packageRoot } from "../system/paths.ts";
import type { Language, Program } from "./program.ts";

/** An interpreter, and what it needs in order to start. */
export interface Runtime {
  executable: string;
  /** The folder with Podium's host for this language. */
  host: string;
  /** Files and folders of the interpreter and its packages. */
  needs: string[];
  /** Python's module search path. */
  searchPath: string[];
  /** The folder of the packages that the program declares, which then replace the interpreter's own. */
  packages?: string;
  /** The interpreter's version, and that of every installed package. */
  versions: Record<string, string>;
}

type Python = Runtime & { hasNumpy: boolean };

const PYTHON_HOST = join(packageRoot, "lib/sandbox/python");
const pythons = new Map<string, Promise<Python>>();

/** Whether a program has a PEP 723 block, without loading what reads one. */
export const declaresPackages = ({ language, main, files }: Program): boolean =>
  language === "python" && /^# \/\/\/ script[ \t]*$/m.test(files[main]);

/** The runtime of a program that declares no packages. */
export async function findRuntime(language: Language): Promise<Runtime> {
  if (language === "typescript") return nodeRuntime();
  const python = await findPython();
  if (python.hasNumpy) return python;
  const { executable } = python;
  const module = process.env.PYTHONPATH?.split(delimiter).find((each) => each && existsSync(join(each, "numpy")));
  const cause = module ? ` of its own. PYTHONPATH has one in ${module}, but programs do not see PYTHONPATH` : "";
  throw new InputError(
    `Python programs need NumPy, and ${executable} has none${cause}. Install it:\n  ${module ? "env -u PYTHONPATH " : ""}${executable} -m pip install numpy\n` +
      `or, where that Python may not be changed:\n  ${module ? "unset PYTHONPATH; " : ""}python3 -m venv .venv && .venv/bin/pip install numpy && export PODIUM_PYTHON=$PWD/.venv/bin/python`,
  );
}

export function findPython(named = process.env.PODIUM_PYTHON ?? ""): Promise<Python> {
  const python = pythons.get(named) ?? probePython(named);
  pythons.set(named, python);
  return python;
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

async function probePython(named: string): Promise<Python> {
  for (const command of named ? [named] : ["python3", "python"]) {
    const probe = await promisify(execFile)(command, ["-E", "-B", join(PYTHON_HOST, "probe.py")]).catch((error) => {
      if (error.code === "ENOENT") return undefined;
      throw new InputError(`${command} does not run as Python 3.9 or later: ${error.stderr?.trim() || error.message}`);
    });
    if (probe) return { ...JSON.parse(probe.stdout), host: PYTHON_HOST };
  }
  throw new InputError(
    named
      ? `PODIUM_PYTHON names ${named}, which does not exist`
      : "no python3 or python on PATH; install Python 3.9 or later with NumPy, or set PODIUM_PYTHON",
  );
}
