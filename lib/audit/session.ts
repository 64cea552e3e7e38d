import type { Argument } from "../kinds/contract.ts";
import { type Fault, openChannel } from "../sandbox/channel.ts";
import { Host } from "../sandbox/host.ts";
import { discard, type LaunchOptions, prepareLaunch } from "../sandbox/launch.ts";
import { InputError } from "../system/errors.ts";
import type { Value } from "./compare.ts";
import type { Target } from "./target.ts";

const MEMORY = 4 * 2 ** 30;

export type Answer = { value: Value } | Fault;

/** A loaded function. One call at a time. */
export interface Session {
  takesOptional: boolean;
  sandboxed: boolean;
  versions: Record<string, string>;
  ask(args: Argument[]): Promise<Answer>;
}

export interface SessionOptions extends Pick<LaunchOptions, "sandbox"> {
  /** For one call. */
  seconds: number;
  /** How many arguments every function gets, and the name of one more for a function that takes it. */
  required: number;
  optional?: string;
  /** The keys under which a returned mapping may hold the metric. */
  spellings: string[];
}

/** Runs `work` with the function loaded in the sandbox. A function that cannot be found or loaded is bad input. */
export async function withSession<Result>(
  { name, program, module, function: functionName }: Target,
  { seconds, sandbox, required, optional, spellings }: SessionOptions,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const target = { module, function: functionName, required, optional: optional ?? null, spellings };
  const launch = await prepareLaunch(
    { ...program, params: { target, params: program.params } },
    { name: "call", returns: ["result"] },
    { memory: MEMORY, sandbox },
  ).catch((error) => {
    throw error instanceof InputError ? new InputError(error.message.replace(program.main, name)) : error;
  });
  const channel = openChannel(new Host(launch));
  async function send(args: Argument[], limit: number): Promise<Float64Array | Fault> {
    const reply = await channel.send(args, limit);
    return "status" in reply ? { ...reply, message: brief(reply.message) } : reply[0].data;
  }
  try {
    const loaded = await send([], seconds);
    if ("status" in loaded && loaded.status === "error") {
      const advice = /ModuleNotFoundError/.test(loaded.message)
        ? "\nSet PODIUM_PYTHON to an interpreter that has it, or add a module of your own with --include."
        : "";
      throw new InputError(`${name} cannot be loaded: it ${loaded.message}${advice}`);
    }
    if (!("status" in loaded) && !loaded[0])
      throw new InputError(`${name}: there is no function ${functionName} in it`);
    return await work({
      takesOptional: !("status" in loaded) && loaded[1] === 1,
      sandboxed: launch.sandboxed,
      versions: launch.versions,
      async ask(args) {
        const reply = "status" in loaded ? loaded : await send(args, seconds);
        if ("status" in reply) return reply;
        if (reply.length !== 1) return { status: "invalid", message: `returned ${reply.length} numbers, not one` };
        return { value: Number.isNaN(reply[0]) ? null : reply[0] };
      },
    });
  } finally {
    await channel.close();
    discard(launch);
  }
}

/** A stack trace as one line: the error, and the innermost place in the function's own files. */
function brief(message: string): string {
  const lines = message.split("\n").filter((line) => !line.includes("podium_caller."));
  if (lines.length === 1) return lines[0];
  const python = lines.map((line) => /^ {2}File "([^/<"][^"]*)", line (\d+)/.exec(line)).findLast(Boolean);
  const place = python ?? lines.map((line) => /^\s+at .*?([^\s(]+):(\d+):\d+/.exec(line)).find(Boolean);
  const raised = /^raised (\w+)$/.exec(lines[0]);
  const cause = raised && lines.slice(1).findLast((line) => new RegExp(`^([\\w.]+\\.)?${raised[1]}\\b`).test(line));
  return `${cause ? `raised ${cause}` : lines[0]}${place ? ` (${place[1]}:${place[2]})` : ""}`;
}
