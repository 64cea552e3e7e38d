// What a Slurm job runs: `node.js <cache> <batch> <round> check|work`.
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileAt } from "../../data/find/files.ts";
import { kindOf } from "../../kinds/registry.ts";
import { needGpu } from "../../sandbox/gpu.ts";
import { discard, prepareLaunch } from "../../sandbox/launch.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { buildId } from "../../system/paths.ts";
import type { Job, JobResult } from "../job.ts";
import { withPool } from "../pool.ts";
import { discardCode, stageCode } from "../task-code/launch.ts";
import { fetchLetter, namesIn, type Order, post, resultName, type SentJob } from "./mailbox.ts";

const SIGNAL_GRACE_MS = 2000;

const [cache, batch, round, role] = process.argv.slice(2);
const part = role === "check" ? role : (process.env.SLURM_ARRAY_TASK_ID as string);
const node = process.env.SLURMD_NODENAME ?? hostname();

type Staged = Pick<Job, "launch" | "kind">;

/** Stages the program and the task's own code here, and throws unless this node would compute what the login node would. */
async function prepare(order: Order, jobs: SentJob[]): Promise<Staged> {
  if (order.build !== buildId()) throw new InputError("Podium has changed since the job was submitted");
  for (const { path, stamp } of new Map(
    jobs.flatMap(({ source }) => source.files.map((file) => [file.path, file])),
  ).values())
    if (fileAt(path).stamp !== stamp)
      throw new InputError(`${path} has changed, or is another copy than was submitted`);
  if (order.launchOptions.gpu) needGpu();
  const launch = await prepareLaunch(order.program, kindOf(jobs[0].kind).contract, order.launchOptions);
  process.on("exit", () => discard(launch));
  checkVersions(order.versions, launch.versions);
  const [{ kind: sent }] = jobs;
  const { memory, sandbox, hidden } = order.launchOptions;
  const kind = await stageCode(sent, sent.seconds, { memory, sandbox, hidden });
  process.on("exit", () => discardCode(kind));
  for (const [file, { versions }] of Object.entries(sent.launches ?? {}))
    checkVersions(versions, kind.launches?.[file].versions ?? {});
  return { launch, kind };
}

function checkVersions(sent: Record<string, string>, here: Record<string, string>): void {
  const differences = Object.keys({ ...sent, ...here })
    .filter((name) => sent[name] !== here[name])
    .map((name) => `${name} is ${here[name] ?? "absent"}, not ${sent[name] ?? "absent"}`);
  if (differences.length > 0) throw new InputError(`its runtime is not the login node's: ${abridge(differences)}`);
}

/** A job with less memory than the task allows has its program killed by Slurm, which is not the program's fault. */
function allowingForMemory(result: JobResult, { launchOptions, width }: Order): JobResult {
  const { SLURM_MEM_PER_NODE, SLURM_MEM_PER_CPU, SLURM_CPUS_ON_NODE } = process.env;
  const mebibytes = Number(SLURM_MEM_PER_NODE ?? Number(SLURM_MEM_PER_CPU) * Number(SLURM_CPUS_ON_NODE));
  const scant = mebibytes > 0 && mebibytes * 2 ** 20 <= launchOptions.memory * width;
  if (!scant || result.status !== "memory") return result;
  const message = `${result.message}. Its Slurm job had ${mebibytes} MiB; ask for more with --sbatch=--mem=SIZE`;
  return { ...result, message };
}

async function work(order: Order, staged: Staged, jobs: SentJob[]): Promise<void> {
  // Slurm may start a task again, as after preemption.
  const done = namesIn(batch);
  const left = jobs.filter((job) => !done.has(resultName(job)) || !fetchLetter(batch, resultName(job)));
  await withPool({ jobs: order.width }, (pool) =>
    Promise.all(
      left.map(async (job) => {
        const [result] = await pool.map<JobResult>("run", [{ ...job, ...staged } as SentJob], order.program.name);
        // When Slurm ends a job its signal can reach the program first, and that is no result.
        if (result.status !== "ok") await sleep(SIGNAL_GRACE_MS);
        post(batch, resultName(job), allowingForMemory(result, order));
      }),
    ),
  );
}

process.on("SIGTERM", () => process.exit(143));
process.env.PODIUM_CACHE = cache;
// An array task that is unfit may only have met a bad node, whereas bad data is bad everywhere.
let lasting = role === "check";
try {
  const order = fetchLetter(batch, `order-${Number(round)}`);
  if (!order) throw new Error(`no order in ${cache}, which every node must share`);
  Object.assign(process.env, order.env);
  const jobs = role === "check" ? order.tasks.flat() : order.tasks[Number(part)];
  const staged = await prepare(order, jobs);
  lasting = true;
  if (role !== "check") await work(order, staged, jobs);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post(batch, `problem-${round}-${part}`, { message: `on the compute node ${node}: ${error.message}`, lasting });
  process.exitCode = 2;
}
