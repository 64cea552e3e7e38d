// Staging a task's own code for a sandbox of its own.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Declared } from "../../kinds/declared/spec.ts";
import { kindOf } from "../../kinds/registry.ts";
import { discard, type LaunchOptions, prepareLaunch } from "../../sandbox/launch.ts";
import { languageOf } from "../../sandbox/program.ts";
import { packageRoot } from "../../system/paths.ts";
import type { Task } from "../../task/task.ts";
import { type Launched, openCode } from "./open.ts";

/** The file stays the main one, so it keeps its line numbers and its declared packages, and gains a last line. */
const CALLERS = {
  python: { name: "podium_task.py", line: "from podium_task import podium_call" },
  typescript: {
    name: "podium_task.ts",
    line: 'export const podiumCall = (...args) => require("./podium_task.ts").callIn(exports, args);',
  },
};
const CONTRACT = { name: "podium_call", returns: ["header", "values"] };

/** Stages each file, without starting it. `discardCode` removes the copies. */
export async function stageCode(
  declared: Declared,
  seconds: number | undefined,
  options: LaunchOptions,
): Promise<Launched> {
  const launched: Launched = { ...declared, seconds, launches: {} };
  try {
    for (const [file, sources] of Object.entries(declared.sources)) {
      const [[main, text]] = Object.entries(sources);
      const language = languageOf(main);
      const { name, line } = CALLERS[language];
      const caller = readFileSync(join(packageRoot, "lib/run/task-code", name), "utf8");
      const files = { ...sources, [main]: `${text}\n${line}\n`, [name]: caller };
      const program = { name: main, language, main, files, params: {}, packaged: false };
      launched.launches = { ...launched.launches, [file]: await prepareLaunch(program, CONTRACT, options) };
    }
    return launched;
  } catch (error) {
    discardCode(launched);
    throw error;
  }
}

export function discardCode({ launches = {} }: Launched): void {
  Object.values(launches).forEach(discard);
}

/** Runs `work` on the task with a kind that can call its own code. Nothing else ever runs that. */
export async function withTaskCode<Value>(
  task: Task,
  { sandbox }: Pick<LaunchOptions, "sandbox">,
  work: (task: Task) => Promise<Value>,
): Promise<Value> {
  const { seconds, memory } = task.limits;
  const declared = await stageCode(task.declared, seconds, { memory, sandbox, hidden: [dirname(task.file)] });
  const code = openCode(declared);
  try {
    return await work({ ...task, declared, kind: kindOf(declared, code) });
  } finally {
    await code?.close();
    discardCode(declared);
  }
}
