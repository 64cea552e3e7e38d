import { dirname } from "node:path";
import { digestOf } from "../data/digest.ts";
import type { Case } from "../kinds/kind.ts";
import { discard, type Launch, type LaunchOptions, prepareLaunch } from "../sandbox/launch.ts";
import { type Program, programDigest } from "../sandbox/program.ts";
import { buildId, shownPath } from "../system/paths.ts";
import { lockPath, pinName, readLock } from "../task/lock.ts";
import type { Limits } from "../task/schema.ts";
import type { Task } from "../task/task.ts";
import { type CaseFacts, knownFacts } from "./case-data.ts";
import { cachedResult, checkPin, type Job } from "./job.ts";
import type { OnProgress, Pool } from "./pool.ts";
import { CaseFailed, type CaseResult } from "./results.ts";

export interface RunOptions {
  /** By default the one seed 0. */
  seeds?: number[];
  /** A case's time limit, in place of the task's. */
  seconds?: number;
  /** False reruns every case. */
  cache?: boolean;
  sandbox?: LaunchOptions["sandbox"];
  keepPredictions?: boolean;
  /** One of a search's many programs: its results are not cached, and its first failure throws `CaseFailed`. */
  candidate?: boolean;
  /** The result of a job that has just been run on another machine. */
  ranElsewhere?(job: Job): CaseResult | undefined;
  onProgress?: OnProgress;
}

/** A program's results, and the conditions that it got them under. */
export interface ProgramRun {
  program: Program;
  seeds: number[];
  limits: Limits;
  sandboxed: boolean;
  versions: Record<string, string>;
  /** For each case id, a result a seed. */
  results: Map<string, CaseResult[]>;
  /** How many results came from the cache. */
  reused: number;
}

/** A run's jobs, and what they have in common. Its `launch` must be discarded. */
export interface Plan {
  launch: Launch;
  launchOptions: LaunchOptions;
  limits: Limits;
  seeds: number[];
  jobs: Job[];
}

export async function planRun(task: Task, program: Program, cases: Case[], options: RunOptions): Promise<Plan> {
  const { seeds = [0], cache = true, keepPredictions = false, candidate = false, sandbox } = options;
  const limits = { ...task.limits, seconds: options.seconds ?? task.limits.seconds };
  const pinOf = pinsOf(task);
  const hidden = [dirname(task.file), ...new Set(cases.flatMap(({ files }) => files.map(({ path }) => dirname(path))))];
  const launchOptions = { memory: limits.memory, sandbox, hidden };
  const launch = await prepareLaunch(program, task.kind.contract, launchOptions);
  const { sandboxed, versions } = launch;
  const common = {
    kind: task.kind.id,
    protocol: task.protocol,
    metrics: task.metrics,
    launch,
    seconds: limits.seconds,
    runKey: digestOf([programDigest(program), versions, sandboxed, limits.memory, task.fingerprint, buildId()]),
    cache: cache && !candidate,
    store: !candidate,
    keepPrediction: keepPredictions,
  };
  const jobs = cases.flatMap((source) => seeds.map((seed) => ({ ...common, source, seed, pin: pinOf(source) })));
  return { launch, launchOptions, limits, seeds, jobs };
}

/** What the cache can say without loading the case. Throws if its values are known to differ from the lock. */
export function knownResult({ kind }: Task, job: Job): CaseResult | undefined {
  const facts = knownFacts(kind, job.source);
  if (facts) checkPin(job, facts);
  return facts && cachedResult(job, facts);
}

/** Scores a program on cases whose data is here. Each result is cached as it comes, so a stopped run resumes. */
export async function runProgram(
  pool: Pool,
  task: Task,
  program: Program,
  cases: Case[],
  options: RunOptions = {},
): Promise<ProgramRun> {
  const { launch, limits, seeds, jobs } = await planRun(task, program, cases, options);
  try {
    const results = new Map(cases.map(({ id }) => [id, new Array<CaseResult>(seeds.length)]));
    const store = ({ source, seed }: Job, result: CaseResult) =>
      results.get(source.id)?.splice(seeds.indexOf(seed), 1, result);
    const pending: Job[] = [];
    let reused = 0;
    for (const job of jobs) {
      const elsewhere = options.ranElsewhere?.(job);
      const result = elsewhere ?? (options.candidate ? undefined : knownResult(task, job));
      if (result) store(job, result);
      else pending.push(job);
      if (result && !elsewhere) reused++;
    }
    const ends = (result: CaseResult) => options.candidate === true && result.status !== "ok";
    const fresh = await pool.map("run", pending, options.onProgress, ends);
    const failure = fresh.findIndex((result) => result && ends(result));
    if (failure >= 0) throw new CaseFailed(pending[failure].source.id, fresh[failure]);
    for (const [at, job] of pending.entries()) store(job, fresh[at]);
    return { program, seeds, limits, sandboxed: launch.sandboxed, versions: launch.versions, results, reused };
  } finally {
    discard(launch);
  }
}

/** A lock pins test cases. Holding a validation case to it would make validation depend on the test labels. */
export function pinsOf(task: Task): (source: Case) => Job["pin"] {
  const pins = readLock(task);
  const lock = shownPath(lockPath(task));
  return (source) => {
    const digest = source.trial ? undefined : pins.get(pinName(source));
    return digest === undefined ? undefined : { digest, lock };
  };
}

/** Parses the cases that are not in the cache yet, and returns what is known of each, by id. */
export async function inspectCases(
  pool: Pool,
  { kind }: Task,
  cases: Case[],
  onProgress?: OnProgress,
): Promise<Map<string, CaseFacts>> {
  const facts = new Map(cases.map((source) => [source.id, knownFacts(kind, source) as CaseFacts]));
  const pending = cases.filter(({ id }) => !facts.get(id)).map((source) => ({ kind: kind.id, source }));
  const fresh = await pool.map<CaseFacts>("inspect", pending, onProgress);
  for (const [at, { source }] of pending.entries()) facts.set(source.id, fresh[at]);
  return facts;
}
