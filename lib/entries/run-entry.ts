// A program's run as an entry.
import { readFileSync } from "node:fs";
import { arch, cpus, platform } from "node:os";
import { join } from "node:path";
import type { Case } from "../kinds/kind.ts";
import type { CaseResult } from "../run/results.ts";
import type { ProgramRun } from "../run/run-program.ts";
import { programDigest } from "../sandbox/program.ts";
import { packageRoot } from "../system/paths.ts";
import type { Task } from "../task/task.ts";
import type { CaseRow, Entry, InfoOf } from "./entry.ts";

const LONGEST_MESSAGE = 300;

/** What the submitter says of a program. */
export type Details = Partial<Pick<InfoOf<"run">, "author" | "description" | "link" | "provenance">>;

/** What every new entry begins with. */
export function entryHead(task: Task, name: string) {
  const date = new Date().toISOString().slice(0, 10);
  return { version: 1 as const, name, task: task.id, fingerprint: task.fingerprint, date };
}

export function rowOf({ id, family, caveat }: Case, seed: number, result: CaseResult): CaseRow {
  const { status, metrics, tallies, seconds, digest, notes } = result;
  // A message ends with its cause, after any traceback.
  const lines = result.message?.trim().split("\n");
  const message = lines && [...new Set([lines[0], lines.at(-1)])].join(" … ").replace(/[\s\p{Cc}]+/gu, " ");
  return {
    case: id,
    family,
    seed,
    status,
    metrics,
    tallies,
    seconds,
    digest,
    message: message?.slice(0, LONGEST_MESSAGE),
    caveat,
    note: notes?.join("; ") || undefined,
  };
}

export function rowsOf(cases: Case[], { results, seeds }: ProgramRun): CaseRow[] {
  return cases.flatMap((source) => results.get(source.id)?.map((result, at) => rowOf(source, seeds[at], result)) ?? []);
}

let hardware: string | undefined;

/** Times compare only where this is the same. */
export function thisHardware(): string {
  hardware ??= `${cpus()[0]?.model.trim().replace(/\s+/g, " ") || "unknown processor"}, ${platform()} ${arch()}`;
  return hardware;
}

export function entryOfRun(task: Task, cases: Case[], run: ProgramRun, details: Details = {}): Entry {
  const { program, seeds, versions, limits, sandboxed } = run;
  const { main, files, params } = program;
  const podium = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8")).version;
  const info: InfoOf<"run"> = {
    ...entryHead(task, program.name),
    evidence: "run",
    provenance: {},
    ...details,
    program: { main, files: Object.keys(files).sort(), params, digest: programDigest(program) },
    seeds,
    environments: [{ podium, versions, hardware: thisHardware(), limits, sandboxed }],
  };
  return { info, rows: rowsOf(cases, run), figures: [], program };
}

/** Whether a case ran into a limit, which says nothing of the program and leaves the case open to a retry. */
export const hitLimit = ({ status }: CaseRow): boolean => status === "timeout" || status === "memory";

/** Why an entry's figures no longer count, if they do not. */
export function staleness(task: Task, { info, program }: Entry): string | undefined {
  if (info.fingerprint !== task.fingerprint)
    return "Its fingerprint is stale: the task's protocol or metrics have changed since it was made.";
  if (info.evidence === "run" && program && programDigest(program) !== info.program.digest)
    return "Its program was changed after it ran.";
  return undefined;
}
