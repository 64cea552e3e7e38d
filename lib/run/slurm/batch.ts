import { join } from "node:path";
import { sum } from "simple-statistics";
import { digestOf } from "../../data/digest.ts";
import type { Case } from "../../kinds/kind.ts";
import { discard } from "../../sandbox/launch.ts";
import type { Program } from "../../sandbox/program.ts";
import { findPython } from "../../sandbox/runtime.ts";
import { buildId, cacheFolder, dataFolders, packageRoot } from "../../system/paths.ts";
import type { JobResult } from "../job.ts";
import type { Runner } from "../open-task.ts";
import { knownResult, planRun, type RunSettings } from "../run-program.ts";
import { submit } from "./commands.ts";
import { fetchLetter, folderOf, namesIn, type Order, post, type Round, resultName, type SentJob } from "./mailbox.ts";

export interface SlurmOptions {
  /** For sbatch. */
  sbatch: string[];
  /** The most tasks in an array, and how many cases each runs at once. */
  arraySize: number;
  width: number;
}

/** One program's uncached jobs on their way through Slurm. */
export interface Batch {
  /** Of its Slurm jobs and its mailbox. The same command gives the same name, and so finds them again. */
  name: string;
  runKey: string;
  order: Omit<Order, "tasks" | "width">;
  total: number;
  waiting: SentJob[];
  results: Map<string, JobResult>;
  /** The reasons for pending that the user has been told. */
  told: Set<string>;
}

export async function planBatch(runner: Runner, given: Program, cases: Case[], options: RunSettings): Promise<Batch> {
  const { program, launch, launchOptions, jobs } = await planRun(runner, given, cases, options);
  discard(launch);
  const [{ runKey, seconds, cache, keepPrediction }] = jobs;
  const work = jobs.map(({ source, seed, pin }) => [source, seed, pin?.digest]);
  const order: Batch["order"] = {
    build: buildId(),
    versions: launch.versions,
    // Settled here, since a node's PATH may find another Python, and sbatch may be told to export nothing.
    env: {
      PODIUM_DATA: dataFolders().join(":"),
      ...([program.main, ...Object.keys(runner.task.declared.sources)].some((file) => file.endsWith(".py")) && {
        PODIUM_PYTHON: (await findPython()).executable,
      }),
    },
    program,
    launchOptions: { ...launchOptions, sandbox: launch.sandboxed ? "required" : false },
  };
  return {
    name: `podium-${digestOf([runKey, seconds, cache, keepPrediction, work]).slice(0, 16)}`,
    runKey,
    order,
    total: jobs.length,
    waiting: jobs.filter((job) => !knownResult(runner.task, job)).map(({ launch: _, ...job }) => job),
    results: new Map(),
    told: new Set(),
  };
}

/** Takes the results that have arrived. */
export function collect(batch: Batch): void {
  const names = namesIn(batch.name);
  batch.waiting = batch.waiting.filter((job) => {
    const name = resultName(job);
    const result = names.has(name) && fetchLetter(batch.name, name);
    if (result) batch.results.set(name, result);
    return !result;
  });
}

/** Sends the waiting jobs as an array that starts only once one node has passed the check. */
export async function sendRound(
  batch: Batch,
  round: Pick<Round, "number" | "fruitless">,
  options: SlurmOptions,
): Promise<Round> {
  const { name, waiting } = batch;
  const bytesOf = ({ source }: SentJob) => sum(source.files.map(({ bytes }) => bytes));
  const largestFirst = waiting.toSorted((a, b) => bytesOf(b) - bytesOf(a));
  const count = Math.min(options.arraySize, Math.ceil(waiting.length / options.width));
  const tasks = Array.from({ length: count }, (_, task) => largestFirst.filter((_, at) => at % count === task));
  post(name, `order-${round.number}`, { ...batch.order, width: options.width, tasks });
  const sent: Round = { ...round, sent: waiting.length, ids: [] };
  post(name, "round", sent);
  const command = [
    process.execPath,
    join(packageRoot, "dist/run/slurm/node.js"),
    cacheFolder(),
    name,
    `${round.number}`,
  ];
  const { threads = 1, gpu } = batch.order.launchOptions;
  const asksForGpu = options.sbatch.some((option) => /^--(gpus|gres=.*gpu)/.test(option));
  const common = (log: string) => [
    `--cpus-per-task=${options.width * threads}`,
    ...(gpu && !asksForGpu ? ["--gres=gpu:1"] : []),
    ...options.sbatch,
    `--job-name=${name}`,
    `--output=${folderOf(name).replaceAll("%", "%%")}/log-${round.number}-${log}`,
  ];
  const check = await submit([...command, "check"], common("check"));
  const array = await submit(
    [...command, "work"],
    [...common("%a"), `--array=0-${count - 1}`, `--dependency=afterok:${check}`, "--kill-on-invalid-dep=yes"],
  );
  sent.ids = [check, array];
  post(name, "round", sent);
  return sent;
}
