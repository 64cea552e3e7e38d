import type { Finder } from "../data/find/finder.ts";
import type { Case } from "../kinds/kind.ts";
import { shownPath } from "../system/paths.ts";
import { lockPath, pinName, readLock, writeLock } from "../task/lock.ts";
import type { Task } from "../task/task.ts";
import type { CaseFacts } from "./case-data.ts";
import type { OnProgress, Pool } from "./pool.ts";
import { inspectCases } from "./run-program.ts";

export interface DataCheck {
  lock: string;
  /** How many cases agree with the lock, and which do not. */
  pinned: number;
  changed: string[];
  notes: string[];
}

/** Where the task's files are, published tables included, and how to get the others. */
export async function sourcesOf(
  task: Task,
  finder: Finder,
): Promise<{ found: Record<string, string>; missing: string[] }> {
  for (const { scores } of task.baselines) if (scores) await finder.find(scores);
  return {
    found: Object.fromEntries([...finder.found].map(([path, place]) => [path, shownPath(place)])),
    missing: [...finder.missing.values()],
  };
}

/** Parses the cases and compares them with the task's lock, after pinning them there if asked. */
export async function checkData(
  pool: Pool,
  task: Task,
  cases: Case[],
  options: { lock: boolean; onProgress?: OnProgress },
): Promise<DataCheck> {
  const byId = await inspectCases(pool, task, cases, options.onProgress);
  const facts = cases.map((each) => [pinName(each), byId.get(each.id) as CaseFacts] as const);
  if (options.lock) await writeLock(task, new Map(facts.map(([id, { digest }]) => [id, digest])));
  const pins = readLock(task);
  return {
    lock: shownPath(lockPath(task)),
    pinned: facts.filter(([id, { digest }]) => pins.get(id) === digest).length,
    changed: facts.filter(([id, { digest }]) => pins.has(id) && pins.get(id) !== digest).map(([id]) => id),
    notes: facts.flatMap(([id, { notes }]) => notes.map((note) => `${id}: ${note}`)),
  };
}
