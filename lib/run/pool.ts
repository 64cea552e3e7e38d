import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { Piscina } from "piscina";
import type { Case } from "../kinds/kind.ts";
import { casesAtOnce, type Resources } from "../sandbox/launch.ts";
import { forgetRuntimes } from "../sandbox/runtime.ts";
import { InputError } from "../system/errors.ts";
import { packageRoot } from "../system/paths.ts";
import type { Answer } from "./worker.ts";

/** `share` is the part of the work that is done, with each case weighted by the size of its files. */
export type OnProgress = (progress: {
  label: string;
  unit: "cases" | "bytes";
  done: number;
  total?: number;
  share?: number;
}) => void;

/** Worker threads, started only when there is work that the cache cannot answer. Reusable until closed. */
export class Pool {
  readonly size: number;
  readonly onProgress?: OnProgress;
  private readonly jobs?: number;
  private threads?: Promise<Piscina>;

  constructor(jobs?: number, onProgress?: OnProgress) {
    this.jobs = jobs;
    this.size = jobs ?? availableParallelism();
    this.onProgress = onProgress;
  }

  /**
   * Runs the worker's function `name` on each input, largest case first, so that no core is left with a long tail.
   * Once a value `ends` the work, the inputs that have not begun get none. `resources` are what each input needs.
   */
  async map<Value>(
    name: "run" | "inspect" | "score",
    inputs: { source: Case }[],
    label: string,
    ends?: (value: Value) => boolean,
    resources: Resources = {},
  ): Promise<Value[]> {
    if (inputs.length === 0) return [];
    const lanes = Math.min(this.jobs ?? casesAtOnce(resources), inputs.length);
    const threads = await this.started(lanes);
    const weights = inputs.map(({ source }) => source.files.reduce((sum, { bytes }) => sum + bytes, 50_000));
    const whole = weights.reduce((a, b) => a + b);
    const queue = [...inputs.keys()].sort((a, b) => weights[a] - weights[b] || b - a);
    const values = new Array<Value>(inputs.length);
    let done = 0;
    let weightDone = 0;
    const report = () =>
      this.onProgress?.({ label, unit: "cases", done, total: inputs.length, share: weightDone / whole });
    async function lane(): Promise<void> {
      for (let at = queue.pop(); at !== undefined; at = queue.pop()) {
        const answer: Answer<Value> = await threads.run(inputs[at], { name });
        if ("inputError" in answer) throw new InputError(answer.inputError);
        values[at] = answer.value;
        if (ends?.(answer.value)) queue.splice(0);
        weightDone += weights[at];
        done++;
        report();
      }
    }
    report();
    await Promise.all(Array.from({ length: lanes }, lane)).finally(() => queue.splice(0));
    return values;
  }

  /** Ends the threads, and with them the programs' hosts. */
  async close(): Promise<void> {
    await (await this.threads)?.destroy();
    this.threads = undefined;
  }

  private started(work: number): Promise<Piscina> {
    this.threads ??= import("piscina").then(
      ({ Piscina }) =>
        new Piscina({
          filename: join(packageRoot, "dist/run/worker.js"),
          minThreads: Math.min(this.size, work),
          maxThreads: this.size,
          idleTimeout: Number.POSITIVE_INFINITY,
          // A worker must go on hearing from its host between jobs.
          atomics: "disabled",
          // The flags of the caller's process, such as a loader, are not meant for this bundled file.
          execArgv: [],
        }),
    );
    return this.threads;
  }
}

/** Runs `work` with a pool, and closes that whatever happens. */
export async function withPool<Value>(
  { jobs, onProgress }: { jobs?: number; onProgress?: OnProgress },
  work: (pool: Pool) => Promise<Value>,
): Promise<Value> {
  forgetRuntimes();
  const pool = new Pool(jobs, onProgress);
  try {
    return await work(pool);
  } finally {
    await pool.close();
  }
}
