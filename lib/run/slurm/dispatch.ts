import { setTimeout as sleep } from "node:timers/promises";
import { sum } from "simple-statistics";
import type { Case } from "../../kinds/kind.ts";
import type { Program } from "../../sandbox/program.ts";
import type { Runner } from "../open-task.ts";
import type { OnProgress } from "../pool.ts";
import { type RunSettings, runsNeeded } from "../run-program.ts";
import { advance, forgetRounds } from "./advance.ts";
import { type Batch, collect, planBatch } from "./batch.ts";
import { cancel, type QueuedJob, queued, sbatchOptions } from "./commands.ts";
import { removeMailbox, resultName } from "./mailbox.ts";

export interface ClusterOptions {
  /** Options for sbatch. */
  sbatch?: string[];
  /** The most tasks in a job array. */
  arraySize?: number;
  /** Return once the jobs are submitted. */
  detach?: boolean;
  /** Cancels the jobs. */
  signal?: AbortSignal;
}

type DispatchOptions = RunSettings & ClusterOptions & { jobs?: number; onProgress?: OnProgress };

export interface Dispatched {
  /** The programs whose jobs are still out. */
  pending: { program: string; name: string; done: number; of: number }[];
  ranElsewhere: RunSettings["ranElsewhere"];
}

// A controller serves the whole cluster, so a long run asks it seldom.
const LEAST_POLL_MS = 500;
const MOST_POLL_MS = 30_000;
const MOST_UNANSWERED_POLLS = 20;

/** Runs on Slurm whatever `runPrograms` would not find in the cache. */
export async function dispatch(
  runner: Runner,
  programs: Program[],
  cases: Case[],
  options: DispatchOptions,
): Promise<Dispatched> {
  const planned = new Map<string, Batch>();
  for (const [program, settings] of runsNeeded(runner.task, programs, options)) {
    const batch = await planBatch(runner, program, cases, settings);
    planned.set(batch.runKey, batch);
  }
  const batches = [...planned.values()];
  await follow(batches, options);
  const pending = unfinished(batches).map(({ name, order, total, waiting }) => ({
    program: order.program.name,
    name,
    done: total - waiting.length,
    of: total,
  }));
  if (pending.length === 0) await Promise.all(batches.map(({ name }) => removeMailbox(name)));
  return { pending, ranElsewhere: (job) => planned.get(job.runKey)?.results.get(resultName(job)) };
}

const unfinished = (batches: Batch[]) => batches.filter(({ waiting }) => waiting.length > 0);

async function follow(batches: Batch[], options: DispatchOptions): Promise<void> {
  const { signal = new AbortController().signal, detach, onProgress, onNotice = () => {} } = options;
  const slurm = {
    sbatch: sbatchOptions(options.sbatch ?? []),
    arraySize: options.arraySize ?? 100,
    width: options.jobs ?? 1,
    onNotice,
  };
  const began = performance.now();
  const left = () => sum(batches.map(({ waiting }) => waiting.length));
  batches.forEach(collect);
  const total = left();
  for (let polls = 0, unanswered = 0; left() > 0; polls++) {
    let queue: QueuedJob[] | undefined;
    try {
      queue = await queued(batches.map(({ name }) => name));
      unanswered = 0;
    } catch (error) {
      // Jobs outlive a controller's restart, so they are left running.
      if (!signal.aborted && (polls === 0 || ++unanswered > MOST_UNANSWERED_POLLS)) throw error;
    }
    // After the queue is read, so that a job that has just ended is not taken for lost.
    batches.forEach(collect);
    onProgress?.({ label: "slurm", unit: "cases", done: total - left(), total, share: 1 - left() / total });
    try {
      for (const batch of unfinished(batches)) if (queue && !signal.aborted) await advance(batch, queue, slurm);
      signal.throwIfAborted();
      if (detach || left() === 0) return;
      const wait = Math.min(MOST_POLL_MS, Math.max(LEAST_POLL_MS, (performance.now() - began) / 10));
      await sleep(wait, undefined, { signal });
    } catch (error) {
      await Promise.all(unfinished(batches).map(({ name }) => cancel(name).then(() => forgetRounds(name))));
      throw signal.aborted ? signal.reason : error;
    }
  }
}
