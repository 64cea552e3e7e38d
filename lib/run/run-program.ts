import { arch, cpus, platform } from "node:os";
import { dirname } from "node:path";
import { digestOf } from "../data/digest.ts";
import type { Case } from "../kinds/kind.ts";
import { withWeightsHere } from "../sandbox/addresses.ts";
import { gpuModels, needGpu } from "../sandbox/gpu.ts";
import { discard, type LaunchOptions, prepareLaunch } from "../sandbox/launch.ts";
import { type Program, programDigest } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { withoutUndefined } from "../system/group.ts";
import { buildId, podiumVersion } from "../system/paths.ts";
import type { Task } from "../task/task.ts";
import { knownFacts } from "./case-data.ts";
import { cachedResult, type Job, type JobResult, pinsOf } from "./job.ts";
import type { Runner } from "./open-task.ts";
import { refuseOwnData } from "./own-data.ts";
import { isReference, referenceOf } from "./programs.ts";
import { type CaseResult, type Environment, messageAbout, newResults, type Results } from "./results.ts";

export interface RunOptions extends Pick<LaunchOptions, "sandbox" | "threads" | "gpu" | "onNotice"> {
  /** Repeats each case with the seeds 0 to N − 1. */
  seeds?: number;
  /** Seconds a case, in place of the task's limit. */
  timeout?: number;
  /** False reruns every case. */
  cache?: boolean;
}

export interface RunSettings extends RunOptions {
  keepPredictions?: boolean;
  /** One of a search's many programs: its results are not cached, and its first failure throws `CaseFailed`. */
  candidate?: boolean;
  /** Throws `CaseFailed` if an answer depends on earlier calls. */
  replay?: boolean;
  /** The result of a job that has just been run on another machine. */
  ranElsewhere?(job: Job): JobResult | undefined;
}

/** Fresh results. `reused` of them came from the cache. `imports` are the packages that the program asked for. */
export type Run = Results & { program: Program; environments: Environment[]; reused: number; imports?: string[] };

/** Ends a run at a case that makes the others pointless. */
export class CaseFailed extends InputError {
  readonly result: CaseResult;

  constructor({ main }: Program, result: CaseResult) {
    super(messageAbout(main, result));
    this.result = result;
  }
}

let hardware: string | undefined;

export function hardwareName(): string {
  hardware ??= `${cpus()[0]?.model.trim().replace(/\s+/g, " ") || "unknown processor"}, ${platform()} ${arch()}`;
  return hardware;
}

/** A run's jobs, and what they have in common. Its `launch` must be discarded. */
export async function planRun(runner: Runner, given: Program, cases: Case[], settings: RunSettings) {
  const { task, pool } = runner;
  const program = await withWeightsHere(given, (name, done, total) =>
    pool.onProgress?.({ label: `downloading ${name}`, unit: "bytes", done, total, share: total && done / total }),
  );
  await refuseOwnData(runner, program, cases);
  const { seeds = 1, cache = true, keepPredictions = false, candidate = false, replay = false, sandbox } = settings;
  const limits = { ...task.limits, seconds: settings.timeout ?? task.limits.seconds };
  const pinOf = pinsOf(task);
  const hidden = [dirname(task.file), ...new Set(cases.flatMap(({ files }) => files.map(({ path }) => dirname(path))))];
  // The defaults are left out, so that giving one changes no key and no record.
  const resources = withoutUndefined({
    threads: settings.threads === 1 ? undefined : settings.threads,
    gpu: settings.gpu || undefined,
  });
  const launchOptions = { memory: limits.memory, sandbox, hidden, ...resources };
  const launch = await prepareLaunch(program, task.kind.contract, { ...launchOptions, onNotice: settings.onNotice });
  const { sandboxed, versions } = launch;
  const common = {
    ...{ kind: task.declared, protocol: task.protocol, metrics: task.metrics, launch, seconds: limits.seconds },
    ...{ cache: cache && !candidate, store: !candidate, keepPrediction: keepPredictions, replay },
    runKey: digestOf([
      programDigest(program),
      versions,
      sandboxed,
      resources,
      limits.memory,
      task.fingerprint,
      task.kind.codeDigest,
      buildId(),
    ]),
  };
  const jobs = cases.flatMap((source) =>
    Array.from({ length: seeds }, (_, seed): Job => ({ ...common, source, seed, pin: pinOf(source) })),
  );
  const hardware = [hardwareName(), ...(resources.gpu ? gpuModels() : [])].join(", ");
  const environment = { podium: podiumVersion(), versions, hardware, limits, sandboxed, ...resources };
  return { program, launch, launchOptions, environment, seeds, jobs };
}

/** What the cache can say without loading the case. Throws if its values are known to differ from the lock. */
export function knownResult({ kind, protocol }: Task, job: Job): JobResult | undefined {
  const facts = job.store ? knownFacts(kind, protocol, job.source) : undefined;
  return facts && cachedResult(job, facts);
}

/** Scores a program on cases whose data is here. Each result is cached as it comes, so a stopped run resumes. */
export async function runProgram(runner: Runner, program: Program, cases: Case[], settings: RunSettings): Promise<Run> {
  const { launch, environment, seeds, jobs } = await planRun(runner, program, cases, settings);
  try {
    const elsewhere = jobs.map((job) => settings.ranElsewhere?.(job));
    const known = jobs.map((job, at) => elsewhere[at] ?? knownResult(runner.task, job));
    const ends = ({ status, stateful }: JobResult) => Boolean(settings.candidate ? status !== "ok" : stateful);
    const pending = jobs.filter((_, at) => !known[at]);
    if (settings.gpu && pending.length > 0) needGpu();
    const fresh = (await runner.pool.map("run", pending, program.name, ends, settings)).values();
    const imports = new Set<string>();
    let setupSeconds: number | undefined;
    const results = jobs.flatMap(({ source: { id, family, caveat }, seed }, at): CaseResult[] => {
      const result = known[at] ?? fresh.next().value;
      if (result && ends(result)) throw new CaseFailed(program, { case: id, family, seed, ...result });
      if (!result) return [];
      const { imports: names, setupSeconds: setup, ...own } = result;
      for (const name of names) imports.add(name);
      if (setup) setupSeconds = Math.max(setupSeconds ?? 0, setup);
      return [{ case: id, family, seed, caveat, ...own }];
    });
    const reused = known.filter((result, at) => result && !elsewhere[at]).length;
    const about = { seeds, program, environments: [environment], setupSeconds, reused, imports: [...imports] };
    return newResults(program.name, "run", { cases: results, ...about });
  } finally {
    discard(launch);
  }
}

/** The programs, and then the task's reference for skill where that is not among them. */
export function runsNeeded(task: Task, programs: Program[], settings: RunSettings): [Program, RunSettings][] {
  const runs = programs.map((program): [Program, RunSettings] => [program, settings]);
  const reference = referenceOf(task);
  if (!reference || programs.some(isReference(task))) return runs;
  return [...runs, [reference, { sandbox: settings.sandbox, ranElsewhere: settings.ranElsewhere }]];
}

/** A run for each of `runsNeeded`. */
export async function runPrograms(runner: Runner, programs: Program[], cases: Case[], settings: RunSettings) {
  const runs: Run[] = [];
  for (const [program, own] of runsNeeded(runner.task, programs, settings))
    runs.push(await runProgram(runner, program, cases, own));
  return runs;
}
