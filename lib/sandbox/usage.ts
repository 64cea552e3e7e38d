import { readdirSync, readFileSync } from "node:fs";

/** The most that `--threads` takes. */
export const MOST_THREADS_EACH = 256;

/** What a process and all that descend from it hold now. */
export interface Usage {
  bytes: number;
  threads: number;
}

/** Zero where the process has ended, or the kernel does not say. */
function bytesIn(file: string): number {
  try {
    const counts = readFileSync(file, "utf8").matchAll(/^(?:Rss|Pss_)(?:Anon|Shmem):\s+(\d+)/gm);
    return [...counts].reduce((bytes, [, kilobytes]) => bytes + 1024 * Number(kilobytes), 0);
  } catch {
    return 0;
  }
}

/**
 * Reads /proc, and stops counting past `mostThreads`. Zero where there is no /proc.
 * Resource limits would not do: they hold for each process alone, and not at all for root's process count.
 * The quick count has what a fork shares with its parent twice, such as a model from `setup()`. The `exact` one is slow.
 */
export function usageOf(root: number, mostThreads: number, exact = false): Usage {
  const usage = { bytes: 0, threads: 0 };
  const pending = [String(root)];
  while (pending.length > 0 && usage.threads <= mostThreads) {
    const pid = pending.pop();
    try {
      usage.bytes += (exact && bytesIn(`/proc/${pid}/smaps_rollup`)) || bytesIn(`/proc/${pid}/status`);
      for (const thread of readdirSync(`/proc/${pid}/task`)) {
        usage.threads++;
        pending.push(...readFileSync(`/proc/${pid}/task/${thread}/children`, "utf8").split(" ").filter(Boolean));
      }
    } catch {
      // It ended while we looked.
    }
  }
  return usage;
}
