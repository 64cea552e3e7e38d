// What a Slurm job runs: `node.js <cache> <batch> <round> check|work`.
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { fileAt } from "../../data/find/files.ts";
import { kindNamed } from "../../kinds/registry.ts";
import { needGpu } from "../../sandbox/gpu.ts";
import { discard, type Launch, prepareLaunch } from "../../sandbox/launch.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { buildId } from "../../system/paths.ts";
import type { JobResult } from "../job.ts";
import { withPool } from "../pool.ts";
import { fetchLetter, namesIn, type Order, post, resultName, type SentJob } from "./mailbox.ts";

const SIGNAL_GRACE_MS = 2000;

const [cache, batch, round, role] = process.argv.slice(2);
const part = role === "check" ? role : (process.env.SLURM_ARRAY_TASK_ID as string);
const node = process.env.SLURMD_NODENAME ?? hostname();

/** Stages the program here, and throws unless this node would compute what the login node would. */
async function prepare(order: Order, jobs: SentJob[]): Promise<Launch> {
  if (order.build !== buildId()) throw new InputError("Podium has changed since the job was submitted");
  for (const { path, stamp } of new Map(
    jobs.flatMap(({ source }) => source.files.map((file) => [file.path, file])),
  ).values())
    if (fileAt(path).stamp !== stamp)
      throw new InputError(`${path} has changed, or is another copy than was submitted`);
  if (order.launchOptions.gpu) needGpu();
  const launch = await prepareLaunch(order.program, kindNamed(jobs[0].kind).contract, order.launchOptions);
  process.on("exit", () => discard(launch));
  const differences = Object.keys({ ...order.versions, ...launch.versions })
    .filter((name) => order.versions[name] !== launch.versions[name])
    .map((name) => `${name} is ${launch.versions[name] ?? "absent"}, not ${order.versions[name] ?? "absent"}`);
  if (differences.length > 0) throw new InputError(`its runtime is not the login node's: ${abridge(differences)}`);
  return launch;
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

async function work(order: Order, launch: Launch, jobs: SentJob[]): Promise<void> {
  // Slurm may start a task again, as after preemption.
  const done = namesIn(batch);
  const left = jobs.filter((job) => !done.has(resultName(job)) || !fetchLetter(batch, resultName(job)));
  await withPool({ jobs: order.width }, (pool) =>
    Promise.all(
      left.map(async (job) => {
        const [result] = await pool.map<JobResult>("run", [{ ...job, launch } as SentJob], order.program.name);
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
  const launch = await prepare(order, jobs);
  lasting = true;
  if (role !== "check") await work(order, launch, jobs);
} catch (error) {
  if (!(error instanceof InputError)) throw error;
  post(batch, `problem-${round}-${part}`, { message: `on the compute node ${node}: ${error.message}`, lasting });
  process.exitCode = 2;
}
