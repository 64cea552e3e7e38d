import type { Case } from "../kinds/kind.ts";
import { type KnownCase, type Runner, withFacts } from "../run/open-task.ts";
import { isReference, referenceOf } from "../run/programs.ts";
import type { CaseResult } from "../run/results.ts";
import { type RunOptions, runProgram } from "../run/run-program.ts";
import { type Program, programDigest } from "../sandbox/program.ts";
import { distinct, groupBy, withoutUndefined } from "../system/group.ts";
import { checked } from "../task/issues.ts";
import { checkedName } from "../task/quoting.ts";
import type { Task } from "../task/task.ts";
import { type About, aboutSchema, type Entry, environmentSchema, flawOf } from "./entry.ts";
import { findEntry, nameTaken } from "./places.ts";
import { readEntry } from "./read-entry.ts";
import { writeEntries } from "./write-entry.ts";

/** `replace` overwrites an entry of the same name, whatever it holds. */
export type SubmitSettings = RunOptions & { replace?: boolean };

/** The entry of this name, if this program and these seeds continue it. Any other is in the way. */
function continued(task: Task, program: Program, { seeds, replace }: SubmitSettings): Entry | undefined {
  const place = findEntry(task, program.name);
  if (!place || replace) return undefined;
  const entry = readEntry(place);
  const isOther = !entry.program || programDigest(entry.program) !== programDigest(program);
  const conflict =
    flawOf(task, entry) ||
    (isOther && "It holds another program, or other settings.") ||
    (seeds && seeds !== entry.seeds && `It has ${entry.seeds} seeds.`);
  if (conflict) throw nameTaken(place, conflict);
  return entry;
}

/** The cases that an entry lacks, failed without a figure, or was scored on with other data. */
export function openCases({ metrics: [{ id }] }: Task, entry: Entry | undefined, cases: KnownCase[]): KnownCase[] {
  const results = groupBy(entry?.cases ?? [], (result) => result.case);
  return cases.filter((source) => {
    // A stand-in never replaces a result on the usual data.
    const isOutdated = ({ digest, caveat }: CaseResult) =>
      digest !== (source.digest ?? digest) && !(source.variant && !caveat);
    return results.get(source.id)?.some((result) => result.metrics[id] === undefined || isOutdated(result)) ?? true;
  });
}

/**
 * Runs a program on the cases, and writes its entry under the program's name. An entry of the same program is completed
 * with the cases that it lacks; the result is undefined if it lacks none.
 */
export async function submitProgram(
  runner: Runner,
  given: Program,
  cases: Case[],
  said: About,
  settings: SubmitSettings,
) {
  const { task } = runner;
  const program = { ...given, name: checkedName(given.name, "the entry") };
  const about = withoutUndefined(checked(aboutSchema, said, () => program.name));
  const before = continued(task, program, settings);
  const open = before ? openCases(task, before, await withFacts(runner, cases)) : cases;
  if (open.length === 0) return undefined;
  const run = await runProgram(runner, program, open, {
    ...settings,
    seeds: settings.seeds ?? before?.seeds,
    replay: true,
  });
  let entry: Entry = { ...run, ...about };
  const [path] = await writeEntries(task, () => {
    // Another command may have written to it during the run.
    const latest = continued(task, program, { ...settings, seeds: run.seeds });
    if (latest) entry = completed(task, latest, entry, open);
    entry.cases = entry.cases.toSorted((a, b) => (a.case === b.case ? a.seed - b.seed : a.case < b.case ? -1 : 1));
    return [entry];
  });
  return { entry, path, run };
}

function completed(task: Task, { entry: _, ...old }: Entry, fresh: Entry, ran: KnownCase[]): Entry {
  const added = new Set(openCases(task, old, ran).map(({ id }) => id));
  const environments = [old, fresh].flatMap((each) => each.environments ?? []);
  return {
    ...old,
    ...fresh,
    provenance: { ...old.provenance, ...withoutUndefined(fresh.provenance ?? {}) },
    environments: distinct(environments.map((each) => environmentSchema.parse(each))),
    verified: (old.verified && environments.at(-1)?.sandboxed) || undefined,
    cases: [
      ...old.cases.filter((each) => !added.has(each.case)),
      ...fresh.cases.filter((each) => added.has(each.case)),
    ],
  };
}

/** Where the task ranks by skill, sees to it that an entry of its reference program has these cases. Returns its path. */
export async function submitReference(runner: Runner, cases: Case[], { sandbox }: SubmitSettings) {
  const { task } = runner;
  const reference = referenceOf(task);
  // Another program may have taken the reference's name.
  for (let name = reference?.name; reference && name; name += " (reference)") {
    const place = findEntry(task, name);
    const stored = place && readEntry(place);
    if (stored && !isReference(task)(stored.program)) continue;
    const replace = stored && flawOf(task, stored) !== undefined;
    return (await submitProgram(runner, { ...reference, name }, cases, {}, { sandbox, replace }))?.path;
  }
}
