import type { DataFile } from "../../data/find/data-file.ts";
import type { Metric } from "../../metrics/metric.ts";
import { type CaseResult, caseResult, newResults, type QuotedFigure, type Results } from "../../run/results.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { likenessOf } from "../../system/names.ts";
import type { OutsideOptions } from "../../task/baselines.ts";
import { checkedName, type Note } from "../../task/quoting.ts";
import type { Task } from "../../task/task.ts";
import { impossible, isShare } from "./figure-cells.ts";
import type { Keys } from "./keys.ts";
import { notesFor } from "./quoted.ts";
import { type FiguresBySubject, readCells, type Subject } from "./read-cells.ts";

const familyOf = (subject: Subject) => (typeof subject === "string" ? subject : subject.family);

/** The methods in a table of outside results, and what was left out of it. */
export async function readTable(
  source: DataFile,
  task: Task,
  keys: Keys,
  options: OutsideOptions,
): Promise<{ methods: Results[]; remarks: string[] }> {
  const { file, methods: read, remarks } = await readCells(source, task.kind, keys, options);
  if (options.name && read.size > 1)
    throw new InputError(`${file}: one name was given, but it holds ${abridge([...read.keys()])}; choose one of them`);
  refuseLookalikes(file, [...read.keys()]);
  const columns = [...read.values()].flatMap((metrics) => [...metrics]);
  if (options.scale === "percent" && !columns.some(([metric, figures]) => isShare(metric) && exceedsOne(figures)))
    throw new InputError(`${file}: the scale is given as percent, but no figure of a metric that runs to 1 is above 1`);
  const ranked = new Map(task.metrics.map((metric) => [metric.id, metric]));
  const foreign = [...new Set(columns.map(([{ id }]) => id))].filter((id) => !ranked.has(id));
  if (foreign.length > 0) remarks.push(`${file}: metrics that ${task.id} does not have: ${abridge(foreign)}`);
  if (!columns.some(([{ id }]) => ranked.has(id))) throw new InputError(remarks.join("\n"));
  const known = {
    methods: options.name ? [options.name] : [...read.keys()],
    families: [...new Set([...keys.families, ...columns.flatMap(([, figures]) => [...figures.keys()].map(familyOf))])],
    metrics: task.kind.metrics.map(({ id }) => id),
  };
  const methods = [...read].map(([given, metrics]): Results => {
    const name = checkedName(options.name ?? given, `${file}: ${JSON.stringify(given.slice(0, 60))}`);
    const notes = notesFor(name, options, known);
    const rows = new Map<Subject, CaseResult>();
    const quoted: QuotedFigure[] = [];
    for (const [{ id, ...general }, figures] of metrics) {
      const metric = ranked.get(id) ?? { id, ...general };
      const scaled = [...figures].map(([subject, { value, std, percent }]) => {
        const divisor = isShare(metric) && (percent || options.scale === "percent") ? 100 : 1;
        return { subject, value: value / divisor, std: std && std / divisor };
      });
      const values = scaled.map(({ value }) => value);
      const text = impossible(`${file}: ${name}`, metric, values, options.scale === "percent");
      if (text) {
        notes.push({ type: "apart", text, metrics: [id] });
        remarks.push(`${file}: ${name} is set aside on ${id}. ${text}`);
      }
      if (text || !ranked.has(id)) continue;
      for (const { subject, value, std } of scaled) {
        if (typeof subject === "string") quoted.push({ family: subject, metric: id, value, std });
        else {
          const row = rows.get(subject) ?? caseResult(subject);
          rows.set(subject, row);
          row.metrics[id] = value;
        }
      }
    }
    notes.push(...leakNotes(metrics));
    const sources = [{ cite: options.cite, link: options.link }];
    return newResults(name, "reported", { sources, notes, cases: [...rows.values()], figures: quoted });
  });
  return { methods, remarks };
}

/** A slip in one row would split a method in two, each without some of its figures. */
function refuseLookalikes(file: string, names: string[]): void {
  const seen = new Map<string, string>();
  for (const name of names) {
    const plain = likenessOf(name).replace(/\s/g, "");
    if (seen.has(plain))
      throw new InputError(
        `${file}: the methods "${seen.get(plain)}" and "${name}" look like one; spell them alike, or rename one`,
      );
    seen.set(plain, name);
  }
}

function exceedsOne(figures: FiguresBySubject): boolean {
  return [...figures.values()].some(({ value, percent }) => value > 1 || percent);
}

/** A note for each set of families that the source flags, with the metrics that it flags them on. */
function leakNotes(metrics: Map<Metric, FiguresBySubject>): Note[] {
  const notes = new Map<string, Note>();
  for (const [{ id }, figures] of metrics) {
    const flagged = [...new Set([...figures].flatMap(([subject, { leak }]) => (leak ? familyOf(subject) : [])))];
    if (flagged.length === 0) continue;
    const families = flagged.includes("") ? undefined : flagged;
    const text = "The source flags that the model may have seen this data in pretraining.";
    notes.set(flagged.join(), {
      type: "leak",
      text,
      families,
      metrics: [...(notes.get(flagged.join())?.metrics ?? []), id],
    });
  }
  return [...notes.values()].map((note) =>
    note.metrics?.length === metrics.size ? { ...note, metrics: undefined } : note,
  );
}
