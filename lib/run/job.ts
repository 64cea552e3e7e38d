import { readStored, writeStored } from "../data/cache/store.ts";
import { digestOf } from "../data/digest.ts";
import { shownFile } from "../data/find/files.ts";
import type { Case } from "../kinds/kind.ts";
import type { Metric } from "../metrics/metric.ts";
import type { Launch } from "../sandbox/launch.ts";
import { InputError } from "../system/errors.ts";
import type { CaseFacts } from "./case-data.ts";
import type { CaseResult } from "./results.ts";

/** One program on one case with one seed, as plain data for a worker. */
export interface Job {
  kind: string;
  protocol: unknown;
  metrics: Metric[];
  source: Case;
  /** The digest that the task's lock pins for this case, and the lock's file. */
  pin?: { digest: string; lock: string };
  launch: Launch;
  seed: number;
  seconds: number;
  /** Covers all that can change a score and is the same for the whole run. */
  runKey: string;
  /** Whether an earlier result may stand in, and whether a fresh one is stored. */
  cache: boolean;
  store: boolean;
  keepPrediction: boolean;
}

export function checkPin({ source, pin }: Pick<Job, "source" | "pin">, { digest }: CaseFacts): void {
  if (!pin || pin.digest === digest) return;
  const origin = source.files.length > 0 ? source.files.map(shownFile).join(", ") : "its generator";
  throw new InputError(
    `${source.id}: the values from ${origin} are not the ones that ${pin.lock} pins (digest ${digest}, expected ${pin.digest}). Restore the data, or accept the change with "podium data --lock"`,
  );
}

function keyOf({ runKey, seed, source }: Job, { digest }: CaseFacts): string {
  return digestOf([runKey, seed, digest, source.trial]);
}

/** A stored result counts only if it would also have met this run's time limit. */
export function cachedResult(job: Job, facts: CaseFacts): CaseResult | undefined {
  if (!job.cache || job.keepPrediction) return undefined;
  const result = readStored<CaseResult>("results", keyOf(job, facts));
  return result && result.seconds <= job.seconds ? withFacts(result, facts) : undefined;
}

export function storeResult(job: Job, facts: CaseFacts, result: CaseResult): void {
  if (job.store) writeStored("results", keyOf(job, facts), result);
}

/** Adds what the reader noted, which belongs to the files and not to the values that the cache is keyed on. */
export function withFacts(result: CaseResult, facts: CaseFacts): CaseResult {
  const notes = [...facts.notes, ...(result.notes ?? [])];
  return { ...result, notes: notes.length > 0 ? notes : undefined };
}
