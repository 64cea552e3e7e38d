import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { abridge, InputError } from "../../system/errors.ts";
import { type Batch, type SlurmOptions, sendRound } from "./batch.ts";
import type { QueuedJob } from "./commands.ts";
import { fetchLetter, folderOf, namesIn, type Problem, type Round } from "./mailbox.ts";

const MOST_FRUITLESS_ROUNDS = 3;
/** The reason codes of squeue's manual for a job that asks for more than it may ever have, and those that say nothing. */
const NEVER_STARTS =
  /^(Partition(TimeLimit|Config)|BadConstraints|Invalid(Account|QOS)|(Account|QOS)NotAllowed|QOSMin\w+|(QOS|Assoc)Max\w+Per(Job|Node)(Limit)?)$/;
const ROUTINE = ["None", "Dependency"];

/** Sends a batch that has not been sent, sends again what its jobs lost, or throws if that is no use. */
export async function advance(
  batch: Batch,
  queue: QueuedJob[],
  options: SlurmOptions & { onNotice(line: string): void },
): Promise<void> {
  const { name, waiting, order } = batch;
  const last = fetchLetter(name, "round");
  const problems = last ? problemsOf(name, last) : [];
  const lasting = problems.find((problem) => problem.lasting);
  if (lasting) throw new InputError(lasting.message);
  explainWaiting(batch, queue, options.onNotice);
  if (last && queue.some((job) => job.name === name && !job.ended)) return;
  const fruitless = last && waiting.length >= last.sent ? last.fruitless + 1 : 0;
  if (last) {
    const states = queue
      .filter(({ id, state }) => last.ids.includes(id) && state !== "COMPLETED")
      .map(({ state }) => state);
    const why = states.length > 0 ? ` (${[...new Set(states)].join(", ")})` : "";
    const cases = abridge([...new Set(waiting.map(({ source }) => source.id))], 3);
    const lost = `${order.program.name}: Slurm's jobs ended${why} without a result for ${cases}`;
    if (fruitless >= MOST_FRUITLESS_ROUNDS)
      throw new InputError(`${lost}, ${fruitless} times in a row.\n${problems[0]?.message ?? lastWords(name, last)}`);
    options.onNotice(`${lost}; sending again`);
  }
  const number = 1 + (last?.number ?? 0);
  const { ids } = await sendRound(batch, { number, fruitless }, options);
  options.onNotice(`${order.program.name}: ${waiting.length} to run in the Slurm job ${ids[1]}, named ${name}`);
}

/** Says once why the batch's jobs are pending, and throws where waiting is no use. */
function explainWaiting({ name, order, told }: Batch, queue: QueuedJob[], onNotice: (line: string) => void): void {
  for (const { id, reason } of queue.filter((job) => job.name === name)) {
    if (!reason || ROUTINE.includes(reason) || told.has(reason)) continue;
    const line = `${order.program.name}: the Slurm job ${id} is pending (${reason})`;
    if (NEVER_STARTS.test(reason))
      throw new InputError(
        `${line}, and would never start. Change what it asks for with --sbatch, as in --sbatch=--time=TIME`,
      );
    told.add(reason);
    onNotice(line);
  }
}

function problemsOf(batch: string, { number }: Round): Problem[] {
  return [...namesIn(batch)]
    .filter((name) => name.startsWith(`problem-${number}-`))
    .flatMap((name) => fetchLetter(batch, name as `problem-${string}`) ?? []);
}

/** The end of a log of the round, or the likeliest reason why there is none. */
function lastWords(batch: string, { number }: Round): string {
  const logs = [...namesIn(batch)].filter((name) => name.startsWith(`log-${number}-`));
  if (logs.length === 0)
    return `No job wrote a log. Compute nodes must share ${folderOf(batch)}; PODIUM_CACHE moves it.`;
  const texts = logs.map((name) => readFileSync(join(folderOf(batch), name), "utf8").trim());
  const end = (texts.find(Boolean) ?? "").split("\n").slice(-12).join("\n");
  return `${end}\nIf the jobs ran out of time or memory, ask for more with --sbatch=--time=TIME or --sbatch=--mem=SIZE.`.trim();
}

/** After its jobs were cancelled: the next command starts afresh, but keeps the results that came. */
export function forgetRounds(batch: string): void {
  for (const name of namesIn(batch))
    if (!name.startsWith("result-")) rmSync(join(folderOf(batch), name), { force: true });
}
