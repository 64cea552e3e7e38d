import type { Case } from "../kinds/kind.ts";
import type { Pool } from "../run/pool.ts";
import { findProgram } from "../run/programs.ts";
import { type ProgramRun, runProgram } from "../run/run-program.ts";
import type { TaskRunOptions } from "../run/run-task.ts";
import { type Program, programDigest } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";
import { checked } from "../task/issues.ts";
import { checkedName } from "../task/quoting.ts";
import type { Task } from "../task/task.ts";
import { type Entry, entrySchema, type InfoOf } from "./entry.ts";
import { distinct } from "./import/quoted.ts";
import { entryPath, readEntry } from "./read-entry.ts";
import { type Details, entryOfRun, staleness } from "./run-entry.ts";
import { findEntry, writeEntries } from "./write-entry.ts";

/** A program under the name of its entry, and what is known of how it was made. */
export interface Submission extends Details {
  program: Program;
}

export interface SubmitOptions extends TaskRunOptions {
  /** Overwrite an entry of that name, whatever it holds. */
  replace?: boolean;
}

export interface Submitted {
  entry: Entry;
  path: string;
  /** What was run for it now. */
  run: ProgramRun;
}

const detailsSchema = entrySchema.options[0]
  .pick({ author: true, description: true, link: true, provenance: true })
  .partial();

/** The entry of this name, if this program and these seeds continue it. Any other is in the way. */
function continued(task: Task, program: Program, seeds: number[] | undefined): Entry | undefined {
  const place = findEntry(task, program.name);
  if (!place) return undefined;
  const entry = readEntry(place);
  const { info } = entry;
  const conflict =
    info.evidence !== "run" || info.program.digest !== programDigest(program)
      ? "It holds another program, or other settings."
      : (staleness(task, entry) ??
        (seeds && seeds.join() !== info.seeds.join() && `It has ${info.seeds.length} seeds.`));
  if (!conflict) return entry;
  throw new InputError(
    `${shownPath(entryPath(place))} already exists. ${conflict}\nChoose another --name, or overwrite it with --replace.`,
  );
}

/** The cases that an entry lacks, that failed without a figure, or for which it had only a stand-in for the data now here. */
export function openCases({ metrics }: Task, entry: Entry | undefined, cases: Case[]): Case[] {
  const done = new Set(entry?.rows.map((row) => row.case));
  const usual = new Set(cases.filter(({ caveat }) => !caveat).map(({ id }) => id));
  for (const row of entry?.rows ?? [])
    if (row.metrics[metrics[0].id] === undefined || (row.caveat && usual.has(row.case))) done.delete(row.case);
  return cases.filter(({ id }) => !done.has(id));
}

/**
 * Runs a program on the cases, and writes its entry. An entry of the same program is completed with the cases that it
 * lacks; the result is undefined if it lacks none.
 */
export async function submit(
  pool: Pool,
  task: Task,
  cases: Case[],
  submission: Submission,
  options: SubmitOptions = {},
): Promise<Submitted | undefined> {
  const { program: given, ...said } = submission;
  const program = { ...given, name: checkedName(given.name, "the entry") };
  const details = checked(detailsSchema, said, () => program.name);
  const earlier = () => (options.replace ? undefined : continued(task, program, options.seeds));
  const before = earlier();
  const ran = openCases(task, before, cases);
  if (ran.length === 0) return undefined;
  const seeds = options.seeds ?? (before?.info as InfoOf<"run"> | undefined)?.seeds;
  const run = await runProgram(pool, task, program, ran, {
    ...options,
    seeds,
    onProgress: options.progressOf?.(program),
  });
  let entry = entryOfRun(task, ran, run, details);
  const [path] = await writeEntries(task, () => {
    // Another command may have written to it during the run.
    const latest = options.replace ? undefined : continued(task, program, run.seeds);
    entry = latest ? completed(task, latest, entry, ran) : entry;
    return [
      {
        ...entry,
        rows: entry.rows.toSorted((a, b) => (a.case === b.case ? a.seed - b.seed : a.case < b.case ? -1 : 1)),
      },
    ];
  });
  return { entry, path, run };
}

function completed(task: Task, old: Entry, fresh: Entry, ran: Case[]): Entry {
  const [was, now] = [old.info, fresh.info] as InfoOf<"run">[];
  const added = new Set(openCases(task, old, ran).map(({ id }) => id));
  const info = {
    ...was,
    ...withoutGaps(now),
    provenance: { ...was.provenance, ...withoutGaps(now.provenance) },
    environments: distinct(
      [...was.environments, ...now.environments].map((each) =>
        entrySchema.options[0].shape.environments.element.parse(each),
      ),
    ),
    verified: (was.verified && now.environments[0].sandboxed) || undefined,
  };
  const rows = [...old.rows.filter((row) => !added.has(row.case)), ...fresh.rows.filter((row) => added.has(row.case))];
  return { ...fresh, info, rows };
}

export function withoutGaps<Value extends object>(value: Value): Value {
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== undefined)) as Value;
}

/** Where the task ranks by skill, gives the reference baseline's entry the cases that it lacks. */
export async function submitReference(
  pool: Pool,
  task: Task,
  cases: Case[],
  { progressOf, sandbox }: SubmitOptions,
): Promise<Submitted | undefined> {
  if (task.aggregate !== "skill") return undefined;
  const program = findProgram(task, task.reference as string);
  const place = findEntry(task, program.name);
  const stored = place && readEntry(place);
  if (stored && !staleness(task, stored) && openCases(task, stored, cases).length === 0) return undefined;
  return submit(
    pool,
    task,
    cases,
    { program },
    { progressOf, sandbox, replace: stored && Boolean(staleness(task, stored)) },
  );
}
