import { join } from "node:path";
import type { Contract } from "../kinds/contract.ts";
import { InputError } from "../system/errors.ts";
import { bubblewrapCommand, sandboxProblem } from "./bubblewrap.ts";
import type { Language, Program } from "./program.ts";
import { findRuntime } from "./runtime.ts";
import { stage, unstage } from "./staging.ts";

/** What a host is told when it starts. It holds nothing about any case. */
export interface HostSettings {
  folder: string;
  main: string;
  files: string[];
  function: string;
  returns: string[];
  params: Record<string, unknown>;
  memory: number;
  searchPath: string[];
}

/** How to start a program's host, as plain data that can go to a worker. */
export interface Launch {
  command: string[];
  env: Record<string, string>;
  settings: HostSettings;
  sandboxed: boolean;
  versions: Record<string, string>;
  /** The private copy of the program's files. `discard` removes it. */
  staged: string;
}

export interface LaunchOptions {
  /** Bytes. */
  memory: number;
  /** False opts out. `required` refuses even a packaged program, and any opt-out, where there is no sandbox. */
  sandbox?: boolean | "required";
  /** Folders that hold data, beside the usual ones. */
  hidden?: string[];
}

// One thread a library, since the cases fill the cores and a thread count can change a sum's rounding.
const PYTHON_ENV = {
  PYTHONHASHSEED: "0",
  OMP_NUM_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  JOBLIB_MULTIPROCESSING: "0",
};

// Optimised code dies with its context, so a short case gains more from baseline code, which every context shares.
// The cores are full, so a compiler thread would only delay it. Node refuses flags that its V8 lacks, as later ones may.
const NODE_TUNING = process.versions.node.startsWith("20.")
  ? ["--always-sparkplug", "--no-concurrent-recompilation", "--interrupt-budget=350000"]
  : [];

/** Whether the program will run in the sandbox. Throws where it may not run at all. */
function chooseSandbox(program: Program, wanted: LaunchOptions["sandbox"]): boolean {
  if (wanted === false || (wanted !== "required" && process.env.PODIUM_SANDBOX === "off")) return false;
  const problem = sandboxProblem();
  if (!problem) return true;
  if (wanted === "required") throw new InputError(`this needs the sandbox, and ${problem}`);
  if (program.packaged) return false;
  throw new InputError(
    `${program.main} was not run, because ${problem}.\nTo run it with full access to your files and network, pass --no-sandbox or set PODIUM_SANDBOX=off.`,
  );
}

export async function prepareLaunch(program: Program, contract: Contract, options: LaunchOptions): Promise<Launch> {
  const python = program.language === "python";
  const finding = findRuntime(program.language);
  finding.catch(() => {}); // awaited below, once the sandbox has been tried meanwhile
  const sandboxed = chooseSandbox(program, options.sandbox);
  const runtime = await finding;
  const staged = stage(python ? program.files : (await import("./strip-types.ts")).stripTypes(program.files));
  const host = sandboxed ? "/podium" : runtime.host;
  const heap = `--max-old-space-size=${Math.ceil(options.memory / 2 ** 20)}`;
  // Should a program get hold of an object of the host's, it can neither compile code with it nor leave state on it.
  const locked = ["--disallow-code-generation-from-strings", "--frozen-intrinsics", "--no-warnings"];
  const args = python
    ? ["-B", "-u", "-X", "utf8", join(host, "host.py")]
    : [heap, "--min-semi-space-size=16", ...NODE_TUNING, ...locked, join(host, "host.cjs")];
  const view = {
    needs: runtime.needs,
    mounts: { "/podium": runtime.host, "/program": staged },
    hidden: options.hidden ?? [],
  };
  const spell = (name: string) => spelledIn(program.language, name);
  return {
    command: [...(sandboxed ? bubblewrapCommand(view) : []), runtime.executable, ...args],
    env: python ? PYTHON_ENV : {},
    settings: {
      folder: sandboxed ? "/program" : staged,
      main: program.main,
      files: Object.keys(program.files),
      function: spell(contract.name),
      returns: contract.returns.map(spell),
      params: program.params,
      memory: options.memory,
      searchPath: runtime.searchPath,
    },
    sandboxed,
    versions: runtime.versions,
    staged,
  };
}

export function discard({ staged }: Launch): void {
  unstage(staged);
}

/** A name of a contract as a program in this language has it. */
export function spelledIn(language: Language, name: string): string {
  return language === "python" ? name : name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
}
