// Outside results as entries.
import type { DataFile } from "../../data/find/files.ts";
import type { FinderOptions } from "../../data/find/finder.ts";
import type { Case } from "../../kinds/kind.ts";
import { quotedIn, readOutside } from "../../ranking/field.ts";
import { casesOrMissing, MissingFiles } from "../../ranking/rank.ts";
import type { OnProgress } from "../../run/pool.ts";
import { InputError } from "../../system/errors.ts";
import { shownPath } from "../../system/paths.ts";
import type { OutsideOptions } from "../../task/baselines.ts";
import type { Task } from "../../task/task.ts";
import type { Entry } from "../entry.ts";
import { entryPath, readEntry } from "../read-entry.ts";
import { entryHead, staleness } from "../run-entry.ts";
import { checksumOf, findEntry, writeEntries } from "../write-entry.ts";
import { keysOf } from "./keys.ts";
import { mergeQuoted, notesFor, type Quoted } from "./quoted.ts";
import { readTable } from "./read-table.ts";
import { outputFiles, scoreOutputs } from "./score-outputs.ts";

export interface ImportOptions extends OutsideOptions {
  author?: string;
  /** Overwrite entries of the same names. */
  replace?: boolean;
}

export interface Imported {
  entries: Entry[];
  paths: string[];
  /** The methods whose entries already held all of these figures. */
  known: string[];
  remarks: string[];
}

const REPLACE = "Choose another --name, or overwrite it with --replace.";

/** Adds each method of a table, or none. `cases` is undefined where they cannot be listed. */
export async function importTable(
  task: Task,
  cases: Case[] | undefined,
  file: DataFile,
  options: ImportOptions,
): Promise<Imported> {
  const { methods, remarks } = await readTable(file, task, keysOf(cases), options);
  const { quoted } = await readOutside(task, cases);
  const entries: Entry[] = [];
  const known: string[] = [];
  const paths = await writeEntries(task, () => {
    for (const method of methods) {
      const place = findEntry(task, method.name);
      const old = place && !options.replace ? readEntry(place) : undefined;
      const earlier = old && !staleness(task, old) ? quotedIn(old) : undefined;
      if (place && old && !earlier) throw new InputError(`${shownPath(entryPath(place))} already exists. ${REPLACE}`);
      const merged = earlier ? mergeQuoted(earlier, method) : method;
      // Throws where the task itself quotes other figures under this name.
      mergeQuoted(quoted.get(method.name) ?? merged, merged);
      const entry = entryOf(task, merged, options.author ?? old?.info.author);
      if (old && checksumOf(old) === checksumOf(entry) && earlier?.notes.length === merged.notes.length)
        known.push(method.name);
      else entries.push(entry);
    }
    return entries;
  });
  return { entries, paths, known, remarks };
}

/** As `importTable`, on the task's own cases. Where those cannot be listed, a refusal also says what is missing. */
export async function importFigures(
  task: Task,
  file: DataFile,
  options: ImportOptions,
  finding: FinderOptions,
): Promise<Imported> {
  const listed = await casesOrMissing(task, finding);
  if (!(listed instanceof MissingFiles)) return importTable(task, listed, file, options);
  return importTable(task, undefined, file, options).catch((error) => {
    throw error instanceof InputError ? new InputError(`${error.message}\n${listed.message}`) : error;
  });
}

function entryOf(task: Task, { name, sources, notes, rows, figures }: Quoted, author?: string): Entry {
  if (rows.length > 0 && figures.length > 0)
    throw new InputError(
      `${name} would have figures both per case and per family, and an entry holds one of the two. ${REPLACE}`,
    );
  const per = rows.length > 0 ? "case" : "family";
  return { info: { ...entryHead(task, name), evidence: "reported", per, author, sources, notes }, rows, figures };
}

/** Scores a method's raw predictions on `cases`, which are some of `all`, and adds it. */
export async function importOutputs(
  task: Task,
  all: Case[],
  cases: Case[],
  files: DataFile[],
  options: ImportOptions & { onProgress?: OnProgress },
): Promise<Imported> {
  const { covers, cite, link, author, onProgress } = options;
  const name = options.name?.normalize();
  if (!name || !covers)
    throw new InputError(
      'raw predictions need --name, and --covers: "whole" if they span the training part too, or else "test"',
    );
  const refuseTaken = () => {
    const place = findEntry(task, name);
    if (place && !options.replace) throw new InputError(`${shownPath(entryPath(place))} already exists. ${REPLACE}`);
  };
  refuseTaken();
  const keys = keysOf(all);
  const notes = notesFor(name, options, {
    methods: [name],
    families: keys.families,
    metrics: task.metrics.map(({ id }) => id),
  });
  const found = outputFiles(files, keys, options.unknown);
  const rows = await scoreOutputs(task, cases, found, { covers, onProgress });
  const info = {
    ...entryHead(task, name),
    evidence: "outputs" as const,
    covers,
    author,
    sources: [{ cite, link }],
    notes,
  };
  const entries = [{ info, rows, figures: [] }];
  const paths = await writeEntries(task, () => {
    refuseTaken();
    return entries;
  });
  const unscored = found.size - cases.filter(({ id }) => found.has(id)).length;
  const remarks =
    unscored > 0 ? [`${unscored} files were not scored: their cases were not chosen, or their data is not here`] : [];
  return { entries, paths, known: [], remarks };
}
