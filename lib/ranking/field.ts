// Everyone who competes on a task: its entries, and the results that it quotes.
import { createFinder, type FinderOptions } from "../data/find/finder.ts";
import type { Entry } from "../entries/entry.ts";
import { keysOf } from "../entries/import/keys.ts";
import { mergeQuoted, notesFor, type Quoted } from "../entries/import/quoted.ts";
import { type QuotedTable, readQuotedTables } from "../entries/quoted-tables.ts";
import type { Case } from "../kinds/kind.ts";
import { InputError } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";
import type { OutsideOptions } from "../task/baselines.ts";
import { familiesOf } from "../task/cases.ts";
import type { Task } from "../task/task.ts";
import { type Contender, fromEntry, fromQuoted } from "./contender.ts";

/** What a task's baselines bring in from outside. */
export interface Outside {
  quoted: Map<string, Quoted>;
  scored: Quoted[];
  /** For each file that is not here, a sentence that says where to get it. */
  missing: string[];
}

/** `cases` is undefined where they cannot be listed. */
export async function readOutside(
  task: Task,
  cases: Case[] | undefined,
  options: FinderOptions = {},
): Promise<Outside> {
  const finder = createFinder(task.folders.baselines, options);
  const keys = keysOf(cases);
  const tables: QuotedTable[] = [];
  const scored: Quoted[] = [];
  for (const baseline of task.baselines) {
    const source = baseline.scores ?? baseline.outputs;
    const files = source && (await finder.find(source));
    if (!files) continue;
    const { name = "", cite, link, covers = "whole", unknown } = baseline as OutsideOptions;
    if (baseline.outputs) {
      const { outputFiles, scoreOutputs } = await import("../entries/import/score-outputs.ts");
      const present = cases?.filter(({ absent }) => !absent) ?? [];
      const rows = await scoreOutputs(task, present, outputFiles(files, keys, unknown), { covers });
      const known = { methods: [name], families: familiesOf(cases ?? []), metrics: task.metrics.map(({ id }) => id) };
      scored.push({ name, sources: [{ cite, link }], notes: notesFor(name, baseline, known), rows, figures: [] });
      continue;
    }
    if (files.length !== 1)
      throw new InputError(`${shownPath(task.file)}: the scores at ${source.path} must be one table`);
    tables.push({ file: files[0], options: baseline as OutsideOptions });
  }
  const quoted = new Map((await readQuotedTables(task, cases, tables)).map((each) => [each.name, each]));
  return { quoted, scored, missing: [...finder.missing.values()] };
}

export function quotedIn({ info, rows, figures }: Entry): Quoted | undefined {
  return info.evidence === "reported"
    ? { name: info.name, sources: info.sources, notes: info.notes, rows, figures }
    : undefined;
}

/** An imported entry and a method that the task quotes under the same name are one contender. */
export function contendersOf(task: Task, entries: Entry[], outside: Outside): Contender[] {
  const quoted = new Map(outside.quoted);
  const entered = entries.map((entry) => {
    const contender = fromEntry(task, entry);
    const [own, other] = [quotedIn(entry), quoted.get(entry.info.name)];
    if (!own || !other || contender.barred) return contender;
    quoted.delete(own.name);
    return { ...fromQuoted(mergeQuoted(other, own)), id: contender.id, entry: contender.entry };
  });
  const others = [
    ...outside.scored.map((each) => fromQuoted(each, "outputs")),
    ...[...quoted.values()].map((each) => fromQuoted(each)),
  ];
  const taken = new Set<string>();
  return [...entered, ...others].map((each) => {
    let id = each.id;
    while (taken.has(id.toLowerCase())) id = `_${id}`;
    taken.add(id.toLowerCase());
    return { ...each, id };
  });
}
