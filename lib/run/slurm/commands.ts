// Slurm's own commands. Jobs are found by name, so none is lost track of if Podium dies just after sbatch.
import { execFile } from "node:child_process";
import { userInfo } from "node:os";
import { InputError } from "../../system/errors.ts";
import { shellWord } from "../../system/names.ts";

export interface QueuedJob {
  name: string;
  /** As sbatch gave it. The tasks of an array share it. */
  id: string;
  state: string;
  ended: boolean;
  /** Why it is pending, if it is. */
  reason?: string;
}

const ENDED = /^(COMPLETED|CANCELLED|FAILED|TIMEOUT|NODE_FAIL|PREEMPTED|BOOT_FAIL|DEADLINE|OUT_OF_MEMORY|REVOKED)$/;
/** Defaults of the user's that would hide our jobs, ask before cancelling them, or change what is submitted. */
const MISLEADING = /^(SQUEUE_|SCANCEL_|SBATCH_(WAIT|ARRAY_INX|CLUSTERS|ERROR)$)/;
const RESERVED: Record<string, string> = {
  array: "use --array-size",
  clusters: "set SLURM_CLUSTERS, which squeue and scancel follow too",
  ...Object.fromEntries(
    ["job-name", "output", "error", "wrap", "wait", "test-only"].map((name) => [name, "Podium decides this itself"]),
  ),
};

/**
 * The user's options for sbatch, one an argument.
 *
 * @example sbatchOptions(["--mem=9G --time=1:00:00", "partition=gpu"]) // ["--mem=9G", "--time=1:00:00", "--partition=gpu"]
 */
export function sbatchOptions(given: string[]): string[] {
  return given
    .flatMap((text) => text.trim().split(/\s+(?=--)/))
    .map((text) => {
      const [, option, name] = /^(?:--)?(([a-z][a-z-]*)(=.*)?)$/s.exec(text) ?? [];
      if (!option) throw new InputError(`--sbatch takes long options, as in --sbatch=--partition=gpu, not "${text}"`);
      if (Object.hasOwn(RESERVED, name)) throw new InputError(`--sbatch cannot take --${name}; ${RESERVED[name]}`);
      return `--${option}`;
    });
}

function slurm(command: string, args: string[], input?: string): Promise<string> {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !MISLEADING.test(name)));
  return new Promise((resolve, reject) => {
    const child = execFile(command, args, { env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const absent = `${command} is not on PATH; run this on a cluster's login node, or leave out --executor`;
      reject(new InputError(error.code === "ENOENT" ? absent : stderr.trim() || `${command} failed: ${error.message}`));
    });
    // A command that refuses its options exits without reading.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Submits a command, and returns the job's id. Of two options that clash, the later wins. */
export async function submit(command: string[], options: string[]): Promise<string> {
  const script = `#!/bin/sh\nexec ${command.map(shellWord).join(" ")}\n`;
  return (await slurm("sbatch", [...options, "--parsable"], script)).trim().split(/\n/).at(-1)?.split(";")[0] as string;
}

const mine = () => `--user=${userInfo().uid}`;

/** The jobs with these names, and those that have ended but that Slurm still remembers. */
export async function queued(names: string[]): Promise<QueuedJob[]> {
  const args = [mine(), `--name=${names}`, "--all", "--states=all", "--noheader", "--format=%j %F %T %r"];
  const lines = (await slurm("squeue", args)).split("\n").map((line) => line.split(" "));
  return lines
    .filter(([name]) => names.includes(name))
    .map(([name, id, state, ...words]) => ({
      name,
      id,
      state,
      ended: ENDED.test(state),
      reason: state === "PENDING" ? words.join(" ") : undefined,
    }));
}

export async function cancel(name: string): Promise<void> {
  await slurm("scancel", [mine(), `--name=${name}`, "--quiet"]);
}
