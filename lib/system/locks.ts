import { closeSync, fstatSync, mkdirSync, openSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "./errors.ts";
import { shownPath } from "./paths.ts";
import { cannotWrite } from "./write.ts";

const RETRY_MS = 100;

export interface LockOptions {
  /** A killed command's lock is taken over after this long. */
  staleMs?: number;
  waitMs?: number;
  /** What to say when the wait is over. */
  busy?: string;
}

/**
 * Runs `work` while no other command holds the lock, which is a folder at `path`. A suspended command looks like a
 * killed one, so long work calls `check` before it writes: that throws once the lock has been taken over.
 */
export async function exclusively<Value>(
  path: string,
  work: (check: () => void) => Value | Promise<Value>,
  { staleMs = 10_000, waitMs = 60_000, busy = "another command is writing there" }: LockOptions = {},
): Promise<Value> {
  const { lock } = await import("proper-lockfile");
  const refusal = (why: string) => new InputError(`cannot use ${shownPath(dirname(path))}: ${why}`);
  let release: (() => Promise<void>) | undefined;
  // The library's own retries would also wait out a full or read-only disk.
  for (const end = performance.now() + waitMs; !release; ) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      release = await lock(path, {
        lockfilePath: path,
        realpath: false,
        stale: staleMs,
        onCompromised() {},
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw cannotWrite(dirname(path), error);
      if (performance.now() > end) throw refusal(busy);
      await sleep(RETRY_MS);
    }
  }
  // The library notices a takeover too late for a write that is already due. An open folder keeps its inode.
  const own = openSync(path, "r");
  const isOwn = () => statSync(path, { throwIfNoEntry: false })?.ino === fstatSync(own).ino;
  try {
    return await work(() => {
      if (!isOwn()) throw refusal("another command took it over while this one was suspended");
    });
  } finally {
    const held = isOwn();
    closeSync(own);
    if (held) await release().catch(() => {});
  }
}
