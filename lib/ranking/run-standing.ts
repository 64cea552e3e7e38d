// Where fresh runs stand among a task's entries and the results that it quotes.
import type { FinderOptions } from "../data/find/finder.ts";
import { distinct, quotedRow } from "../entries/import/quoted.ts";
import { entriesOf, needEntry, readEntry } from "../entries/read-entry.ts";
import { entryOfRun } from "../entries/run-entry.ts";
import type { Case } from "../kinds/kind.ts";
import type { ScoredRun } from "../run/run-task.ts";
import type { Program } from "../sandbox/program.ts";
import { InputError } from "../system/errors.ts";
import type { Task } from "../task/task.ts";
import { placeOn } from "./board.ts";
import { type Contender, fromEntry, fromQuoted } from "./contender.ts";
import { contendersOf, readOutside } from "./field.ts";
import { onSameData } from "./same-data.ts";
import type { Board } from "./standings.ts";

/** The id of the row of the run at this position. No stored row's id has a space. */
export const runId = (at: number): string => `run ${at}`;

/** The frozen programs of these entries, and their seeds where they all have the same. */
export function storedPrograms(
  task: Task,
  names: string[],
  params: Program["params"],
): { programs: Program[]; seeds?: number[] } {
  const entries = names.map((name) => readEntry(needEntry(task, name)));
  const programs = entries.map(({ info, program }) => {
    if (!program) throw new InputError(`the entry "${info.name}" has no program: its results were imported`);
    return { ...program, params: { ...program.params, ...params } };
  });
  const seeds = distinct(entries.flatMap(({ info }) => (info.evidence === "run" ? [info.seeds] : [])));
  return { programs, seeds: seeds.length === 1 ? seeds[0] : undefined };
}

/** Everyone on the task's boards. What cannot be read or found is left out, and told of in `notices`. */
export async function readRivals(
  task: Task,
  all: Case[],
  options: FinderOptions,
): Promise<{ rivals: Contender[]; notices: string[] }> {
  const outside = await readOutside(task, all, options);
  const notices = [...outside.missing];
  const entries = entriesOf(task).flatMap((place) => {
    try {
      return readEntry(place);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notices.push(`the entry ${place.folder} is left out: ${error.message}`);
      return [];
    }
  });
  return { rivals: contendersOf(task, entries, outside), notices };
}

/** A board on exactly the cases that were run. A run takes the place of its own entry. */
export function standingOn(task: Task, all: Case[], cases: Case[], runs: ScoredRun[], rivals: Contender[]): Board {
  const fresh = runs.map((run, at) => ({
    ...fromEntry(task, entryOfRun(task, cases, run)),
    id: runId(at),
    entry: undefined,
  }));
  const isOwn = (rival: Contender, run: Contender) =>
    run.name === rival.name && run.programDigest === rival.programDigest;
  const digests = new Map([...runs[0].cases].map(([id, { digest }]) => [id, digest]));
  const others = onSameData(
    rivals.filter((rival) => !fresh.some((run) => isOwn(rival, run))),
    digests,
  );
  // A stored program keeps what its entry says of it, such as being a reconstruction.
  for (const run of fresh) run.notes = rivals.find((rival) => isOwn(rival, run))?.notes ?? run.notes;
  const rows = cases.map(({ id, family }) => quotedRow(id, family, runs[0].reference?.(id)));
  const reference = fromQuoted({ name: "reference", sources: [], notes: [], rows, figures: [] });
  return placeOn(task, all, { id: "run", title: task.title, cases }, [...fresh, ...others], reference).board;
}
