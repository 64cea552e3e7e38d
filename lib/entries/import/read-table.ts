import type { DataFile } from "../../data/find/data-file.ts";
import type { Metric } from "../../metrics/metric.ts";
import { type CaseResult, caseResult, newResults, type QuotedFigure, type Results } from "../../run/results.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { groupBy } from "../../system/group.ts";
import { likenessOf } from "../../system/names.ts";
import type { OutsideOptions } from "../../task/baselines.ts";
import { checkedName, type Note } from "../../task/quoting.ts";
import type { Task } from "../../task/task.ts";
import { impossible, isShare, type PrintedFigure } from "./figure-cells.ts";
import type { Keys } from "./keys.ts";
import { notesFor } from "./quoted.ts";
import { type FiguresBySubject, readCells, type Subject, type TableCells } from "./read-cells.ts";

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
  checkScale(file, read, options.scale);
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

/** Refuses a column, metric or method in fractions under the scale percent, and bare figures among percent signs. */
function checkScale(file: string, methods: TableCells["methods"], scale: OutsideOptions["scale"]): void {
  const shares = [...methods].flatMap(([method, metrics]) =>
    [...metrics].flatMap(([metric, figures]) =>
      isShare(metric) ? [...figures.values()].map((figure) => ({ ...figure, method, id: metric.id })) : [],
    ),
  );
  const isPercent = ({ value, percent }: PrintedFigure) => value > 1 || percent;
  if (scale === "percent" && !shares.some(isPercent))
    throw new InputError(`${file}: the scale is given as percent, but no figure of a metric that runs to 1 is above 1`);
  const byColumn = groupBy(shares, ({ column, id }) => (column ? `the column "${column}"` : `the metric ${id}`));
  // A weak method may well have one figure below 1%.
  const byMethod = [...groupBy(shares, ({ method }) => `the method "${method}"`)].filter(
    ([, { length }]) => length > 1 || shares.length === methods.size,
  );
  for (const [what, figures] of [...byColumn, ...groupBy(shares, ({ id }) => `the metric ${id}`), ...byMethod]) {
    const bare = figures.find(({ value, percent }) => value > 0 && !percent);
    if (bare && scale === "percent" && !figures.some(isPercent)) {
      throw new InputError(
        `${file}: the scale is given as percent, but ${what} looks like fractions, such as ${bare.value}. Import it apart with "columns" or "where", or write ${bare.value}% if it is percent`,
      );
    }
    if (bare && !scale && byColumn.has(what) && figures.some(({ percent }) => percent))
      throw new InputError(
        `${file}: ${what} has percent signs, but ${bare.value} has none; give the "scale" of such figures: unit or percent`,
      );
    const wide = figures.find(({ std = 0, percent }) => std > 1 && !percent && scale !== "percent");
    if (wide && wide.value <= 1)
      throw new InputError(
        `${file}: ${what} has ${wide.value} with a deviation of ${wide.std}; write both as fractions, or both in percent`,
      );
  }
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
