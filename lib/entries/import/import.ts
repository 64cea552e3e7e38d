// Outside results as entries.
import type { DataFile } from "../../data/find/data-file.ts";
import type { OpenTask } from "../../run/open-task.ts";
import { InputError } from "../../system/errors.ts";
import type { OutsideOptions } from "../../task/baselines.ts";
import { presentCases } from "../../task/cases.ts";
import { type Entry, flawOf } from "../entry.ts";
import { findEntry, nameTaken } from "../places.ts";
import { readEntry } from "../read-entry.ts";
import { checksumOf } from "../scores-file.ts";
import { writeEntries } from "../write-entry.ts";
import { type Listing, readBaselines } from "./baselines.ts";
import { keysOf } from "./keys.ts";
import { mergeQuoted } from "./quoted.ts";
import { readTable } from "./read-table.ts";
import { outputResults } from "./score-outputs.ts";

/** `replace` overwrites entries of the same names. */
export type ImportSettings = OutsideOptions & { author?: string; replace?: boolean };

/** Adds each method of a table, or none. `known` are the methods whose entries already held all of its figures. */
export async function importTable(open: Listing, file: DataFile, settings: ImportSettings) {
  const { task } = open;
  const { methods, remarks } = await readTable(file, task, keysOf(open.all), settings);
  const quoted = (await readBaselines(open)).results.filter(({ evidence }) => evidence === "reported");
  const entries: Entry[] = [];
  const known: string[] = [];
  const paths = await writeEntries(task, () => {
    for (const method of methods) {
      const place = findEntry(task, method.name);
      const old = place && !settings.replace ? readEntry(place) : undefined;
      if (place && old && (old.evidence !== "reported" || flawOf(task, old))) throw nameTaken(place, flawOf(task, old));
      const merged = mergeQuoted(old ?? method, method);
      // Throws where the task itself quotes other figures under this name.
      mergeQuoted(quoted.find(({ name }) => name === method.name) ?? merged, merged);
      if (merged.cases.length > 0 && merged.figures.length > 0)
        throw new InputError(
          `${method.name} would have figures both per case and per family, and an entry holds one of the two. Choose another --name, or overwrite it with --replace.`,
        );
      if (old && checksumOf(old) === checksumOf(merged) && old.notes.length === merged.notes.length)
        known.push(old.name);
      else entries.push({ ...merged, author: settings.author ?? old?.author });
    }
    return entries;
  });
  return { entries, paths, known, remarks };
}

/** Scores a method's raw predictions on the chosen cases, and adds it. */
export async function importOutputs(open: OpenTask, files: DataFile[], settings: ImportSettings) {
  const { task, all, chosen, finder } = open;
  const { name, covers, author, replace } = settings;
  const { needsCovers } = task.kind;
  if (!name || (needsCovers && !covers)) {
    const more = ', and --covers: "whole" if they span the training part too, or else "test"';
    throw new InputError(`raw predictions need --name${needsCovers ? more : ""}`);
  }
  const unlessTaken = (entries: Entry[]) => {
    const place = findEntry(task, name);
    if (place && !replace) throw nameTaken(place);
    return entries;
  };
  unlessTaken([]);
  const { results, unscored } = await outputResults(open, all, presentCases(chosen, finder), files, settings);
  const paths = await writeEntries(task, () => unlessTaken([{ ...results, author }]));
  const remark = `${unscored} files were not scored: their cases were not chosen, or their data is not here`;
  return { entries: [results], paths, known: [], remarks: unscored > 0 ? [remark] : [] };
}
