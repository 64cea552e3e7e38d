// What the login node and the compute nodes leave for each other: a folder of the shared cache for each batch.
// It lasts until its results are collected, which is how a timeout comes back without ever being cached.
import { existsSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { readStored, writeStored } from "../../data/cache/store.ts";
import { digestOf } from "../../data/digest.ts";
import type { LaunchOptions } from "../../sandbox/launch.ts";
import type { Program } from "../../sandbox/program.ts";
import { cacheFolder } from "../../system/paths.ts";
import type { Job, JobResult } from "../job.ts";

/** A job without its launch, whose staged files exist on one machine only. */
export type SentJob = Omit<Job, "launch">;

/** One round of a batch: all that a node needs. */
export interface Order {
  build: string;
  versions: Record<string, string>;
  env: Record<string, string>;
  program: Program;
  launchOptions: LaunchOptions;
  /** Cases at once in an array task. */
  width: number;
  /** The jobs of each array task. */
  tasks: SentJob[][];
}

/** The latest round. Only the login node writes it. */
export interface Round {
  number: number;
  /** How many jobs were sent, and how many rounds in a row before it brought nothing back. */
  sent: number;
  fruitless: number;
  ids: string[];
}

/** Why a node could not do its part. With `lasting`, no other node would do better. */
export interface Problem {
  message: string;
  lasting: boolean;
}

/** By name. The batch's name covers Podium's build, and with it the format of these. */
interface Letters {
  round: Round;
  [order: `order-${number}`]: Order;
  [problem: `problem-${string}`]: Problem;
  [result: `result-${string}`]: JobResult;
}

export const folderOf = (batch: string): string => cacheFolder("slurm", batch);

export function resultName({ source, seed }: SentJob): `result-${string}` {
  return `result-${digestOf([source.id, seed])}`;
}

// V8's own format, since predictions are typed arrays.
export function post<Name extends keyof Letters>(batch: string, name: Name, value: Letters[Name]): void {
  writeStored(join("slurm", batch), name, serialize(value).toString("base64"));
}

export function fetchLetter<Name extends keyof Letters>(batch: string, name: Name): Letters[Name] | undefined {
  const text = readStored<string>(join("slurm", batch), name);
  return text && deserialize(Buffer.from(text, "base64"));
}

/** One listing, where asking for each file would load a shared file system. */
export function namesIn(batch: string): Set<string> {
  return new Set(existsSync(folderOf(batch)) ? readdirSync(folderOf(batch)) : []);
}

/** A log that a node still has open cannot be removed over NFS, and does no harm. */
export async function removeMailbox(batch: string): Promise<void> {
  // First the letters, each by itself, so that one busy file cannot leave a timeout to be collected twice.
  await Promise.allSettled([...namesIn(batch)].map((name) => rm(join(folderOf(batch), name))));
  await rm(folderOf(batch), { recursive: true }).catch(() => {});
}
