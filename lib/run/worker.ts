// One thread of the runner: it loads a case, drives the program's host, and scores the output.

import type { Case } from "../kinds/kind.ts";
import { kindNamed } from "../kinds/registry.ts";
import { Host } from "../sandbox/host.ts";
import { plainMessage } from "../system/errors.ts";
import { type CaseFacts, loadCase } from "./case-data.ts";
import { deriveCase } from "./derived.ts";
import { cachedResult, checkPin, type Job, storeResult, withFacts } from "./job.ts";
import type { CaseResult } from "./results.ts";
import { failedScores, scoreCase } from "./score-case.ts";

/** An error loses its class between threads, so bad input travels as a value. */
export type Answer<Value> = { value: Value } | { inputError: string };

let host: Host | undefined;

async function hostFor({ launch }: Job): Promise<Host> {
  if (host?.launch.staged === launch.staged) return host;
  await host?.stop();
  host = new Host(launch);
  return host;
}

async function runJob(job: Job): Promise<CaseResult> {
  const { source, protocol, metrics } = job;
  const kind = kindNamed(job.kind);
  const { data, facts } = await (source.trial
    ? deriveCase(kind, source, protocol, !job.store)
    : loadCase(kind, source));
  checkPin(job, facts);
  const cached = cachedResult(job, facts);
  if (cached) return cached;
  const outcome = await (await hostFor(job)).runCase(job.seed, job.seconds, (call) =>
    kind.predict(data, protocol, call),
  );
  const { status, seconds } = outcome;
  const common = { status, seconds, digest: facts.digest, printed: outcome.printed || undefined };
  if (outcome.status !== "ok") {
    const failed = { ...common, metrics: failedScores(status, metrics), message: outcome.message };
    if (!outcome.passing) storeResult(job, facts, failed);
    return withFacts(failed, facts);
  }
  const result = { ...common, ...scoreCase(kind, protocol, metrics, data, outcome.value) };
  storeResult(job, facts, result);
  return { ...withFacts(result, facts), ...(job.keepPrediction && { prediction: outcome.value }) };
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

export function run(job: Job): Promise<Answer<CaseResult>> {
  return answer(runJob(job));
}

export function inspect({ kind, source }: { kind: string; source: Case }): Promise<Answer<CaseFacts>> {
  return answer(loadCase(kindNamed(kind), source).then(({ facts }) => facts));
}

export default run;
