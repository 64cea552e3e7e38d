import { readdirSync, readFileSync } from "node:fs";

/** What a process and all that descend from it hold now. */
export interface Usage {
  bytes: number;
  threads: number;
}

/**
 * Reads /proc, and stops counting past `mostThreads`. Zero where there is no /proc.
 * Resource limits would not do: they hold for each process alone, and not at all for root's process count.
 */
export function usageOf(root: number, mostThreads: number): Usage {
  const usage = { bytes: 0, threads: 0 };
  const pending = [String(root)];
  while (pending.length > 0 && usage.threads <= mostThreads) {
    const pid = pending.pop();
    try {
      for (const [, kilobytes] of readFileSync(`/proc/${pid}/status`, "utf8").matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm))
        usage.bytes += 1024 * Number(kilobytes);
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
