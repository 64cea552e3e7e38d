// Calling a task's own code. Each thread has a host of its own for each file, apart from any program's.
import { digestOf } from "../../data/digest.ts";
import { type Code, type CodeFile, TaskFault } from "../../kinds/declared/code.ts";
import { snakeCase } from "../../kinds/declared/docstrings.ts";
import type { Declared } from "../../kinds/declared/spec.ts";
import type { Kind } from "../../kinds/kind.ts";
import { kindOf } from "../../kinds/registry.ts";
import { openChannel } from "../../sandbox/channel.ts";
import { Host } from "../../sandbox/host.ts";
import { type Launch, spelledIn } from "../../sandbox/launch.ts";
import { decodeReply, encodeRequest } from "./messages.ts";

/** With `launches`, by file, the code can be started. `seconds` is the limit of one call. */
export interface Launched extends Declared {
  launches?: Record<string, Launch>;
  seconds?: number;
}

export type OpenCode = Code & { close(): Promise<void> };

/** A file starts at its first call. Every call begins from the same random `seed`. Undefined without launches. */
export function openCode(
  { kind, metrics, sources, launches = {}, seconds = 0 }: Launched,
  seed = 0,
): OpenCode | undefined {
  const files = new Map(
    Object.entries(launches).map(([file, launch]) => [file, openFile(file, launch, seconds, seed)]),
  );
  if (files.size === 0) return undefined;
  return {
    digest: digestOf([kind, metrics, sources, Object.values(launches).map(({ versions }) => versions)]),
    file: (path) => files.get(path) as CodeFile,
    async close() {
      for (const file of files.values()) await file.close();
    },
  };
}

function openFile(file: string, launch: Launch, seconds: number, seed: number): CodeFile & Pick<OpenCode, "close"> {
  const channel = openChannel(new Host(launch), { seed, reseed: true });
  let latest: Promise<unknown> = Promise.resolve();
  let spellings: Promise<Map<string, [name: string, takesArguments: boolean]>> | undefined;

  async function send(request: object) {
    // The channel takes one call at a time.
    const sending = latest.then(() => channel.send(encodeRequest(request), seconds));
    latest = sending.catch(() => {});
    const reply = await sending;
    if ("status" in reply) throw new TaskFault(file, reply.message);
    return decodeReply(reply);
  }

  const defined = () =>
    (spellings ??= send({}).then(
      ({ value }) => new Map(Object.entries<boolean>(value).map((entry) => [snakeCase(entry[0]), entry])),
    ));

  return {
    functions: async () => Object.fromEntries([...(await defined())].map(([name, [, takes]]) => [name, takes])),
    async call(wanted, ...args) {
      const [name] = (await defined()).get(wanted) ?? [];
      if (!name)
        throw new TaskFault(
          file,
          file.endsWith(".py")
            ? `defines no function ${wanted}`
            : `exports no function ${spelledIn("typescript", wanted)}`,
        );
      return send({ name, args });
    },
    close: channel.close,
  };
}

let current: { key: string; kind: Kind; code?: OpenCode } | undefined;

/** For a worker: the kind of its job, whose code stays running while the jobs are of one task. */
export async function workerKind(declared: Launched): Promise<Kind> {
  const key = JSON.stringify([
    declared.kind,
    declared.metrics,
    Object.values(declared.launches ?? {}).map(({ staged }) => staged),
  ]);
  if (current?.key === key) return current.kind;
  await current?.code?.close();
  const code = openCode(declared);
  current = { key, code, kind: kindOf(declared, code) };
  return current.kind;
}
