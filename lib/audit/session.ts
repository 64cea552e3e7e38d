import { InputError } from "../errors.ts";
import type { Argument, Call } from "../kinds/kind.ts";
import { Host, type Outcome } from "../sandbox/host.ts";
import { discard, type LaunchOptions, prepareLaunch } from "../sandbox/launch.ts";
import type { Value } from "./compare.ts";
import type { Target } from "./target.ts";

const MEMORY = 4 * 2 ** 30;
const START_SECONDS = 120;

/** Why a call gave no value. The message follows the function's name. */
export interface Fault {
  status: "error" | "invalid" | "timeout" | "memory";
  message: string;
}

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
  const host = new Host(launch);
  const send = sender(host);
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
    await host.stop();
    discard(launch);
  }
}

interface OpenCase {
  call: Call;
  /** Ends it with this error, and says what became of it. */
  fail(error: unknown): Promise<Outcome<never>>;
}

/** Calls share one case until one fails, so that a module is loaded, and its code compiled, only once. */
function sender(host: Host): (args: Argument[], seconds: number) => Promise<Float64Array | Fault> {
  let open: OpenCase | undefined;
  return async (args, seconds) => {
    const limited = <Result>(work: Promise<Result>, limit: number) => {
      const timer = setTimeout(
        () => {
          late = true;
          host.stop();
        },
        Math.min(1000 * limit, 2 ** 31 - 1),
      );
      return work.finally(() => clearTimeout(timer));
    };
    let late = false;
    open ??= await limited(openCase(host), START_SECONDS);
    try {
      return (await limited(open.call(...args), seconds))[0].data;
    } catch (error) {
      const { status, message } = (await open.fail(error)) as Fault;
      open = undefined;
      return late
        ? { status: "timeout", message: `gave no answer in ${seconds} s` }
        : { status, message: brief(message) };
    }
  };
}

function openCase(host: Host): Promise<OpenCase> {
  return new Promise((opened, failed) => {
    const outcome: Promise<Outcome<never>> = host.runCase<never>(
      0,
      Number.POSITIVE_INFINITY,
      (call) =>
        new Promise((_, end) => {
          const fail = (error: unknown) => {
            end(error);
            return outcome;
          };
          opened({ call, fail });
        }),
    );
    outcome.catch(failed);
  });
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
