import type { Argument, Call } from "../kinds/contract.ts";
import type { Host, Outcome } from "../sandbox/host.ts";

const START_SECONDS = 120;

/** Why a call gave no value. The message follows the function's name. */
export interface Fault {
  status: "error" | "invalid" | "timeout" | "memory";
  message: string;
}

/** Calls to a host, one at a time and each with its own time limit. */
export interface Channel {
  send(args: Argument[], seconds: number): Promise<Float64Array | Fault>;
  close(): Promise<void>;
}

interface OpenCase {
  call: Call;
  /** Ends it, with the error of a call if one failed, and says what became of it. */
  end(error?: unknown): Promise<Outcome<void>>;
}

/** Calls share one case until one fails, so that a module is loaded, and its code compiled, only once. */
export function openChannel(host: Host): Channel {
  let open: OpenCase | undefined;
  let late = false;

  function limited<Result>(work: Promise<Result>, seconds: number): Promise<Result> {
    late = false;
    const stop = () => {
      late = true;
      host.stop();
    };
    const timer = setTimeout(stop, Math.min(1000 * seconds, 2 ** 31 - 1));
    return work.finally(() => clearTimeout(timer));
  }

  return {
    async send(args, seconds) {
      open ??= await limited(openCase(host), Math.max(seconds, START_SECONDS));
      try {
        return (await limited(open.call(...args), seconds))[0].data;
      } catch (error) {
        const [wasLate, failed] = [late, open];
        open = undefined;
        const { status, message } = (await limited(failed.end(error), seconds)) as Fault;
        return wasLate
          ? { status: "timeout", message: `gave no answer in ${seconds} s` }
          : { status, message: brief(message) };
      }
    },
    async close() {
      await host.stop();
      await open?.end();
    },
  };
}

function openCase(host: Host): Promise<OpenCase> {
  return new Promise((opened, failed) => {
    const drive = (call: Call) =>
      new Promise<void>((finish, fail) => {
        const end = (error?: unknown) => {
          if (error) fail(error);
          else finish();
          return outcome;
        };
        opened({ call, end });
      });
    const outcome = host.runCase(0, Number.POSITIVE_INFINITY, drive);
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
