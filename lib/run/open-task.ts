import type { Finder } from "../data/find/finder.ts";
import type { Case } from "../kinds/kind.ts";
import { readLock, readOwnUndefined } from "../task/lock.ts";
import type { Task } from "../task/task.ts";
import { type CaseFacts, knownFacts } from "./case-data.ts";
import type { Pool } from "./pool.ts";

/** A task with its cases listed, and workers to run them. Both lists include the cases whose data is absent. */
export interface OpenTask {
  task: Task;
  pool: Pool;
  finder: Finder;
  all: Case[];
  /** Those that the user asked for. */
  chosen: Case[];
}

/** A case with its facts. It has none where its data is neither here nor pinned. */
export type KnownCase = Case & Partial<CaseFacts>;
export type Runner = Pick<OpenTask, "task" | "pool"> & Partial<OpenTask>;

/** Cases whose data is here, with their facts. Only those that the cache does not know are parsed. */
export async function withFacts({ task, pool }: Runner, cases: Case[]): Promise<(Case & CaseFacts)[]> {
  const { kind, protocol } = task;
  const known = cases.map((source) => knownFacts(kind, protocol, source));
  const unknown = cases.filter((_, at) => !known[at]).map((source) => ({ kind: task.declared, protocol, source }));
  const parsed = (await pool.map<CaseFacts>("inspect", unknown, "parsing")).values();
  return cases.map((source, at) => ({ ...source, ...(known[at] ?? (parsed.next().value as CaseFacts)) }));
}

/** Every case with its facts: those of `known` where it has the case, and else what the task's lock pins. */
export function withPins(task: Task, all: Case[], known: KnownCase[]): KnownCase[] {
  const pins = readLock(task);
  const standIns = new Map([...pins].map(([name, pin]) => [name.replace(/ \([^()]*\)$/, ""), pin]));
  const byId = new Map(known.map((each) => [each.id, each]));
  const recorded = readOwnUndefined(task);
  return all.map((each) => {
    const facts: KnownCase = byId.get(each.id) ?? { ...each, ...(pins.get(each.id) ?? standIns.get(each.id)) };
    // What the task's own code has just found outranks the record of it.
    const own = task.kind.codeDigest && byId.has(each.id) ? undefined : recorded[facts.digest ?? ""];
    return own ? { ...facts, undefinedMetrics: [...(facts.undefinedMetrics ?? []), ...own] } : facts;
  });
}

/** The cases that entries are held to. A stand-in that is here gives way to the usual data, if the lock pins that. */
export async function leaderboardCases(runner: Runner, all: Case[]): Promise<KnownCase[]> {
  const pins = readLock(runner.task);
  const here = all.filter(({ id, absent, variant }) => !absent && !(variant && pins.has(id)));
  return withPins(runner.task, all, await withFacts(runner, here));
}
