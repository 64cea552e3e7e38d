import type { Argument, Call } from "../kinds/contract.ts";
import type { Host, Outcome } from "./host.ts";

const START_SECONDS = 120;

/** Why a call gave no value. The message follows the function's name. */
export interface Fault {
  status: "error" | "invalid" | "timeout" | "memory";
  message: string;
}

/** Calls to a host, one at a time and each with its own time limit. */
export interface Channel {
  send(args: Argument[], seconds: number): Promise<Awaited<ReturnType<Call>> | Fault>;
  close(): Promise<void>;
}

interface OpenCase {
  call: Call;
  /** Ends it, with the error of a call if one failed, and says what became of it. */
  end(error?: unknown): Promise<Outcome<void>>;
}

/** Calls share one case until one fails, so that a module is loaded, and its code compiled, only once. */
export function openChannel(host: Host, { seed = 0, reseed = false } = {}): Channel {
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
      open ??= await limited(openCase(host, seed, reseed), Math.max(seconds, START_SECONDS));
      try {
        return await limited(open.call(...args), seconds);
      } catch (error) {
        const [wasLate, failed] = [late, open];
        open = undefined;
        const { status, message } = (await limited(failed.end(error), seconds)) as Fault;
        return wasLate ? { status: "timeout", message: `gave no answer in ${seconds} s` } : { status, message };
      }
    },
    async close() {
      await host.stop();
      await open?.end();
    },
  };
}

function openCase(host: Host, seed: number, reseed: boolean): Promise<OpenCase> {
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
    const outcome = host.runCase(seed, Number.POSITIVE_INFINITY, drive, reseed);
    // A host whose setup() failed begins no case, and its outcome says why.
    outcome.then(() => opened({ call: () => Promise.reject(new Error()), end: () => outcome }), failed);
  });
}
