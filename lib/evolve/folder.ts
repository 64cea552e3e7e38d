// A run's folder. `attempt.json` is the one record of an attempt; the files beside it are copies for people.
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import { digestOf } from "../data/digest.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { exclusively } from "../system/locks.ts";
import { shownPath } from "../system/paths.ts";
import { writeAtomic } from "../system/write.ts";
import type { Attempt } from "./attempt.ts";
import type { Prompt } from "./prompt.ts";

const VERSION = 1;
/** A killed run's lock is taken over after this long. */
const STALE_MS = 2000;

/** What a run is. A resumed run has to agree with all of it. */
export interface Identity {
  task: string;
  objective: string;
  metric: string;
  better: "higher" | "lower";
  strategy: string;
  model: string;
  seed: number;
  start: Program;
}

export function readRecord<Value>(path: string): Value | undefined {
  if (!existsSync(path)) return undefined;
  try {
    const { version, check, ...value } = JSON.parse(readFileSync(path, "utf8"));
    if (version !== VERSION) throw new Error(`it has version ${version}, and this Podium reads ${VERSION}`);
    if (check !== digestOf(value)) throw new Error("it was changed after Podium wrote it");
    return value;
  } catch (error) {
    throw new InputError(`cannot read ${shownPath(path)}: ${(error as Error).message}`);
  }
}

export function writeRecord(path: string, value: object): void {
  writeAtomic(path, `${JSON.stringify({ version: VERSION, check: digestOf(value), ...value }, null, 2)}\n`);
}

/** Keeps a second search out of the folder during `work`. */
export function inFolder<Value>(folder: string, work: (check: () => void) => Promise<Value>): Promise<Value> {
  const turn = { staleMs: STALE_MS, waitMs: 2 * STALE_MS, busy: "another search is running there" };
  return exclusively(join(folder, ".lock"), work, turn);
}

export function readIdentity(folder: string): Identity | undefined {
  return readRecord(join(folder, "run.json"));
}

/** Begins a run in the folder, or checks that the one in it is the same. Either way it is unfinished from here on. */
export function claimFolder(folder: string, identity: Identity): void {
  const earlier = readIdentity(folder);
  const taken = readdirSync(folder).find((name) => /^(best\.(py|ts)|attempts|summary\.json)$/.test(name));
  if (!earlier && taken)
    throw new InputError(`${shownPath(join(folder, taken))} would be overwritten; choose another --out`);
  const keys = Object.keys(identity) as (keyof Identity)[];
  const differs = earlier && keys.find((key) => digestOf(earlier[key]) !== digestOf(identity[key]));
  if (differs && readAttempts(folder).some(({ reply }) => reply)) {
    const was = { start: "another starting program", objective: "other validation cases" }[differs as string];
    throw new InputError(
      `${shownPath(folder)} holds a run with ${was ?? `the ${differs} ${earlier[differs]}`}; repeat its settings to resume it, or choose another --out`,
    );
  }
  // A run that never got a reply, as after a misspelt model, holds nothing but copies of its start.
  const stale = differs ? [attemptFolder(folder, 0), bestFile(folder, earlier.start)] : [];
  for (const path of [...stale, join(folder, "summary.json")]) rmSync(path, { recursive: true, force: true });
  writeRecord(join(folder, "run.json"), identity);
}

const attemptFolder = (folder: string, number: number) => join(folder, "attempts", String(number).padStart(4, "0"));

/** The attempts that got as far as a reply, in order. */
export function readAttempts(folder: string): Attempt[] {
  const home = join(folder, "attempts");
  return (existsSync(home) ? readdirSync(home) : [])
    .flatMap((name) => readRecord<Attempt>(join(home, name, "attempt.json")) ?? [])
    .sort((a, b) => a.number - b.number);
}

export function savePrompt(folder: string, number: number, { system, user }: Prompt): void {
  writeAtomic(join(attemptFolder(folder, number), "prompt.md"), `${system}\n\n---\n\n${user}`, { durable: false });
}

export function saveAttempt(folder: string, attempt: Attempt, { main }: Program): void {
  const home = attemptFolder(folder, attempt.number);
  if (attempt.source) writeAtomic(join(home, main), attempt.source, { durable: false });
  writeRecord(join(home, "attempt.json"), attempt);
}

export function bestFile(folder: string, { main }: Program): string {
  return join(folder, `best${extname(main)}`);
}
