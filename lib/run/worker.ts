// One thread of the runner: it loads a case, drives the program's host, and scores the output.
import type { Arrays } from "../data/arrays.ts";
import type { Call } from "../kinds/contract.ts";
import { kindNamed } from "../kinds/registry.ts";
import { Host } from "../sandbox/host.ts";
import { Recording } from "../sandbox/replay.ts";
import { plainMessage } from "../system/errors.ts";
import { openCase } from "./case-data.ts";
import { cachedResult, type Job, type JobResult, storeResult, withReaderNotes } from "./job.ts";
import { failedScores, scoreCase } from "./score-case.ts";

/** An error loses its class between threads, so bad input travels as a value. */
export type Answer<Value> = { value: Value } | { inputError: string };

let host: Host | undefined;

async function runJob(job: Job): Promise<JobResult> {
  const { source, protocol, metrics, launch, seed } = job;
  const kind = kindNamed(job.kind);
  const { data, facts } = await openCase(kind, protocol, source, !job.store);
  const cached = cachedResult(job, facts);
  if (cached) return cached;
  if (host?.launch.staged !== launch.staged) {
    await host?.stop();
    host = new Host(launch);
  }
  const recording = new Recording((call: Call) => kind.predict(data, protocol, call), job.replay);
  const first = await host.runCase(seed, job.seconds, (call) => recording.predict(call));
  const replay = first.status === "ok" ? await recording.replay(host, seed, job.seconds) : { stateful: false };
  const outcome = replay.failure ?? first;
  const result: JobResult = {
    ...{ status: outcome.status, seconds: first.seconds, digest: facts.digest, printed: first.printed || undefined },
    ...{ stateful: replay.stateful, setupSeconds: first.setupSeconds, imports: first.imports },
    ...(outcome.status === "ok"
      ? scoreCase(kind, protocol, metrics, data, outcome.value)
      : { metrics: failedScores(outcome.status, metrics), message: outcome.message, inImport: outcome.inImport }),
  };
  if (job.store && (outcome.status === "ok" || !outcome.transient)) storeResult(job, facts, result);
  const prediction = job.keepPrediction && outcome.status === "ok" ? outcome.value : undefined;
  return { ...withReaderNotes(result, facts), prediction };
}

async function answer<Value>(work: Promise<Value>): Promise<Answer<Value>> {
  try {
    return { value: await work };
  } catch (error) {
    const inputError = plainMessage(error);
    if (inputError === undefined) throw error;
    return { inputError };
  }
}

export const run = (job: Job) => answer(runJob(job));

export const inspect = ({ kind, protocol, source }: Pick<Job, "kind" | "protocol" | "source">) =>
  answer(openCase(kindNamed(kind), protocol, source).then(({ facts }) => facts));

/** Scores a prediction that a function of the caller's made. */
export const score = (job: Pick<Job, "kind" | "protocol" | "metrics"> & { data: Arrays; prediction: Arrays }) =>
  answer(
    Promise.resolve().then(() => scoreCase(kindNamed(job.kind), job.protocol, job.metrics, job.data, job.prediction)),
  );

export default run;
