import type { DataFile } from "../data/find/files.ts";
import type { Case } from "../kinds/kind.ts";
import { boardFolders } from "../ranking/standings-file.ts";
import type { OnProgress, Pool } from "../run/pool.ts";
import { runProgram } from "../run/run-program.ts";
import { abridge, InputError } from "../system/errors.ts";
import type { Task } from "../task/task.ts";
import type { CaseRow, Entry } from "./entry.ts";
import { keysOf } from "./import/keys.ts";
import { outputFiles, scoreOutputs } from "./import/score-outputs.ts";
import { countCases, type EntryPlace, readEntry } from "./read-entry.ts";
import { hitLimit, rowsOf, staleness } from "./run-entry.ts";
import { checksumOf, writeEntries } from "./write-entry.ts";

/** Absolute up to 1 and relative above: room for another machine's rounding, and far below what a table shows. */
export const TOLERANCE = 1e-6;

const EDITED = "Its figures are not those that were written: scores.csv or blocks.csv has been edited.";

export interface VerifyOptions {
  /** Only these of the task's cases. */
  chosen?: Case[];
  /** Rerun only this many, drawn afresh each time so that no submitter can know which. */
  sample?: number;
  tolerance?: number;
  seconds?: number;
  /** The raw predictions of an entry that was imported from them. */
  outputs?: DataFile[];
  onProgress?: OnProgress;
}

export interface Verdict {
  task: string;
  entry: string;
  /** Only `verified` is a pass. */
  outcome: "verified" | "failed" | "unverified";
  /** How many of the entry's cases were scored again, and how many it has. */
  checked: number;
  of: number;
  /** What differs, or why it could not be compared. */
  problems: string[];
}

/** Scores an entry again, in the sandbox and without the cache, and compares all but the times. */
export async function verifyEntry(
  pool: Pool,
  task: Task,
  all: Case[],
  place: EntryPlace,
  options: VerifyOptions = {},
): Promise<Verdict> {
  const verdict: Verdict = { task: task.id, entry: place.folder, outcome: "failed", checked: 0, of: 0, problems: [] };
  const ended = (outcome: Verdict["outcome"], ...problems: string[]) => ({ ...verdict, outcome, problems });
  let outcomeOfError: Verdict["outcome"] = "failed";
  try {
    const entry = readEntry(place);
    verdict.of = countCases(entry.rows);
    const stale = staleness(task, entry);
    if (stale) return ended("failed", stale);
    const families = new Map(all.map(({ id, family }) => [id, family]));
    const strangers = entry.rows.filter((row) => families.get(row.case) !== row.family).map((row) => row.case);
    if (strangers.length > 0) return ended("failed", `The task has no such cases: ${abridge(strangers, 5)}`);
    const claimed = new Set(entry.rows.filter((row) => !hitLimit(row)).map((row) => row.case));
    const wanted = (options.chosen ?? all).filter(({ id }) => claimed.has(id));
    const absent = wanted.filter((each) => each.absent).map(({ id }) => id);
    const cases = drawn(
      wanted.filter((each) => !each.absent),
      options.sample,
    );
    const obstacle = obstacleTo(entry, wanted.length, options);
    const edited = entry.info.checksum !== checksumOf(entry);
    if (obstacle) return edited ? ended("failed", EDITED) : ended("unverified", obstacle);

    outcomeOfError = "unverified";
    const fresh = await scoreAgain(pool, task, all, cases, entry, options);
    const stopped = [...new Set(fresh.filter(hitLimit).map((row) => row.case))];
    const stored = new Map(entry.rows.map((row) => [`${row.seed} ${row.case}`, row]));
    const storedOf = (row: CaseRow) => stored.get(`${row.seed} ${row.case}`) as CaseRow;
    const otherData = [...new Set(fresh.filter((row) => row.digest !== storedOf(row).digest).map((row) => row.case))];
    const unscored = new Set([...stopped, ...otherData]);
    verdict.checked = cases.length - unscored.size;
    const problems = fresh.flatMap((row) => {
      const old = storedOf(row);
      const where = entry.rows.length > verdict.of ? `${row.case}, seed ${row.seed}` : row.case;
      return unscored.has(row.case) || hitLimit(old)
        ? []
        : differences(task, old, row, options.tolerance ?? TOLERANCE).map((text) => `${where}: ${text}`);
    });
    const whole = verdict.checked === claimed.size;
    if (edited && !whole && problems.length === 0) problems.push(EDITED);
    if (problems.length > 0) return ended("failed", ...problems);
    const gaps = {
      "The data is not here for": absent,
      "It was scored on other data than is here for": otherData,
      "It ran into the limit of time or memory on": stopped,
    };
    const unchecked = Object.entries(gaps).flatMap(([text, ids]) =>
      ids.length > 0 ? `${text} ${abridge(ids, 5)}` : [],
    );
    if (unchecked.length > 0) return ended("unverified", ...unchecked);
    if (whole) await clearLabel(task, place, entry);
    return ended("verified");
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return ended(outcomeOfError, error.message);
  }
}

function obstacleTo({ info }: Entry, cases: number, { outputs }: VerifyOptions): string | undefined {
  if (info.evidence === "reported")
    return "Its figures are quoted, so there is nothing to run; compare them with their source.";
  if (info.evidence === "outputs" && !outputs) return "Name the folder of its raw predictions with --outputs.";
  return cases === 0 ? "It has no finished case to check among those chosen." : undefined;
}

function drawn(cases: Case[], count = cases.length): Case[] {
  const lots = new Map(cases.map((each) => [each, Math.random()]));
  return cases.toSorted((a, b) => (lots.get(a) as number) - (lots.get(b) as number)).slice(0, count);
}

async function scoreAgain(
  pool: Pool,
  task: Task,
  all: Case[],
  cases: Case[],
  { info, program }: Entry,
  options: VerifyOptions,
): Promise<CaseRow[]> {
  const { seconds, outputs = [], onProgress } = options;
  if (info.evidence === "outputs")
    return scoreOutputs(task, cases, outputFiles(outputs, keysOf(all), "skip"), {
      covers: info.covers,
      cache: false,
      onProgress,
    });
  if (info.evidence !== "run" || !program) return [];
  // The limits are the task's, never the entry's own.
  const settings = { seeds: info.seeds, seconds, sandbox: "required", cache: false, onProgress } as const;
  return rowsOf(cases, await runProgram(pool, task, program, cases, settings));
}

function differences({ metrics }: Task, stored: CaseRow, fresh: CaseRow, tolerance: number): string[] {
  if (stored.output !== fresh.output) return ["the file of raw predictions is not the one that was scored"];
  if (stored.status !== fresh.status)
    return [
      `stored as ${stored.status}, but now ${fresh.status}${fresh.message ? `: ${fresh.message.replaceAll("{case}", "it")}` : ""}`,
    ];
  if (stored.caveat !== fresh.caveat) return ["its caveat is not the task's"];
  const close = (a?: number | null, b?: number | null) =>
    typeof a === "number" && typeof b === "number" ? Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(b)) : a === b;
  return metrics.flatMap(({ id }) => {
    const [was, now] = [stored, fresh].map((row) => row.metrics[id]);
    if (!close(was, now)) return `${id} is stored as ${was ?? "empty"}, but is ${now ?? "undefined"}`;
    const [old, blocks] = [stored, fresh].map(({ tallies }) => [
      ...(tallies?.[id]?.sums ?? []),
      ...(tallies?.[id]?.weights ?? []),
    ]);
    return old.length === blocks.length && old.every((value, at) => close(value, blocks[at]))
      ? []
      : `the blocks of ${id} differ`;
  });
}

/** An entry that ran without the sandbox loses that label once all of it has been reproduced in one. */
async function clearLabel(task: Task, place: EntryPlace, entry: Entry): Promise<void> {
  const { info } = entry;
  if (info.evidence !== "run" || info.verified || info.environments.every(({ sandboxed }) => sandboxed)) return;
  if (place.boards !== boardFolders()[0]) return;
  await writeEntries(task, () =>
    JSON.stringify(readEntry(place)) === JSON.stringify(entry) ? [{ ...entry, info: { ...info, verified: true } }] : [],
  );
}
