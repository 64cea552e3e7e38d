import type { Case } from "../kinds/kind.ts";
import type { RunOptions } from "../run/run-program.ts";
import { parseShard, shardOf } from "../run/shard.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import type { Task } from "../task/task.ts";
import { countOption, textOption } from "./options.ts";
import { caseProgress } from "./progress.ts";
import { print, printJson, tell } from "./terminal.ts";

const ARRAY_SIZE = 100;
const group = "Several machines:";

export const clusterOptions = {
  shard: { ...textOption("Only part i of n of the cases, as i/n"), group },
  executor: { ...textOption("Where the cases run [default: local]"), choices: ["local", "slurm"], group },
  sbatch: {
    type: "string",
    array: true,
    requiresArg: true,
    describe: "An option for sbatch, as --sbatch=--time=2:00:00",
    group,
  },
  "array-size": {
    ...countOption("array-size", `The most tasks in a job array [default: ${ARRAY_SIZE}]`, 10_000),
    group,
  },
  detach: { type: "boolean", describe: "Submit and return; the same command collects the results later", group },
} as const;

interface ClusterArgs {
  shard?: string;
  executor?: string;
  sbatch?: string[];
  arraySize?: number;
  detach?: boolean;
  jobs?: number;
  json?: boolean;
}

/** The cases of `--shard` that are here. Absent ones keep their turn, so that machines with other data agree. */
export function casesOfShard({ shard }: ClusterArgs, chosen: Case[]): Case[] {
  return (shard === undefined ? chosen : shardOf(chosen, parseShard(shard))).filter(({ absent }) => !absent);
}

/** Has `--executor` do its part. Returns the options to finish the run with, or nothing if there is no result to show. */
export async function execute(
  args: ClusterArgs,
  { task, programs, cases }: { task: Task; programs: Program[]; cases: Case[] },
  options: RunOptions,
): Promise<RunOptions | undefined> {
  if (args.executor !== "slurm" && (args.sbatch || args.arraySize || args.detach))
    throw new InputError("--sbatch, --array-size and --detach need --executor slurm");
  if (cases.length === 0) {
    if (args.json) printJson({ task: task.id, results: [] });
    else print(`Shard ${args.shard} of ${task.id} has no case.`);
    return undefined;
  }
  if (args.executor !== "slurm") return options;
  const { dispatch } = await import("../run/slurm/dispatch.ts");
  const { sbatchOptions } = await import("../run/slurm/commands.ts");
  const outcome = await untilInterrupted((signal) =>
    dispatch(task, programs, cases, options, {
      sbatch: sbatchOptions(args.sbatch ?? []),
      arraySize: args.arraySize ?? ARRAY_SIZE,
      width: args.jobs ?? 1,
      detach: args.detach === true,
      signal,
      onNews: tell,
      onProgress: caseProgress("slurm"),
    }),
  );
  if (!outcome) return undefined;
  const { pending, ranElsewhere } = outcome;
  if (pending.length === 0) return { ...options, ranElsewhere };
  if (args.json) printJson({ task: task.id, pending });
  else {
    print(
      ...pending.map(
        ({ program, name, done, of }) => `${program}: ${done} of ${of} done; "scancel --name=${name}" stops it`,
      ),
    );
    tell("Run this command again to look, or without --detach to wait for the results.");
  }
  return undefined;
}

/** A hang-up is left alone, so that the jobs outlive a dropped connection. */
async function untilInterrupted<Value>(work: (signal: AbortSignal) => Promise<Value>): Promise<Value | undefined> {
  const stop = new AbortController();
  const abort = (name: NodeJS.Signals) => stop.abort(name);
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    return await work(stop.signal);
  } catch (error) {
    if (error !== stop.signal.reason) throw error;
    tell("Cancelled the Slurm jobs. The finished cases are kept.");
    process.exitCode = error === "SIGINT" ? 130 : 143;
    return undefined;
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}
