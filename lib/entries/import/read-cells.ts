import { isValue, NumberReader, settleMarks } from "../../data/cells.ts";
import type { DataFile } from "../../data/find/data-file.ts";
import { stemOf } from "../../data/find/files.ts";
import { needColumn, openTable } from "../../data/table.ts";
import type { Case, Kind } from "../../kinds/kind.ts";
import type { Metric } from "../../metrics/metric.ts";
import { abridge, InputError, unknownName } from "../../system/errors.ts";
import type { OutsideOptions, Role } from "../../task/baselines.ts";
import { isShare, type PrintedFigure, readCell, sameFigure } from "./figure-cells.ts";
import type { Keys } from "./keys.ts";
import { layoutOf, metricNamed } from "./layout.ts";

/** A case, a family's name, or `""` for the whole task. */
export type Subject = Case | string;
export type FiguresBySubject = Map<Subject, PrintedFigure & { row: number; column?: string; leak: boolean }>;

export class NoFigures extends InputError {}

export interface TableCells {
  file: string;
  /** By method and metric. */
  methods: Map<string, Map<Metric, FiguresBySubject>>;
  /** What was not read, and why. */
  remarks: string[];
}

/** A table of results in any of its layouts, as figures by method, metric and subject. */
export async function readCells(
  source: DataFile,
  kind: Kind,
  keys: Keys,
  options: OutsideOptions,
): Promise<TableCells> {
  const table = await openTable(source, options);
  const { file, names } = table;
  const { rows, texts, place } = await table.read({ texts: [...names.keys()] });
  if (rows === 0) throw new InputError(`${file}: no rows under the header`);
  const corner = texts[0][0];
  const firstHolds = keys.caseNamed(corner) ? "case" : keys.families.includes(corner) ? "family" : "method";
  const { roles, figures, across, unread } = layoutOf(table, kind, options, {
    firstHolds: Number.isNaN(+corner) ? firstHolds : undefined,
    isWords: (column) => !texts[column].some(isValue),
  });
  const filters = Object.entries(options.where ?? {}).map(([name, text]) => [needColumn(table, name), text] as const);
  const textOf = (role: Role, row: number, column: number): string | undefined =>
    across === role && role !== "value" ? names[column] : texts[roles[role] ?? -1]?.[row];
  const skipped = { metric: new Set<string>(), subject: new Set<string>() };
  const metrics = new Map<string, Metric | undefined>();
  const metricIds = kind.metrics.map(({ id }) => id);
  const only = options.metric === undefined ? undefined : metricNamed(kind, options.metric);
  if (options.metric !== undefined && !only) throw new InputError(unknownName("metric", options.metric, metricIds));

  function metricOf(name: string | undefined): Metric | undefined {
    if (name === undefined && !only)
      throw new InputError(`${file}: the table does not say which metric it holds; give "metric"`);
    if (name === undefined) return only;
    if (!metrics.has(name)) metrics.set(name, metricNamed(kind, name));
    if (!metrics.get(name)) skipped.metric.add(name);
    return !only || metrics.get(name) === only ? metrics.get(name) : undefined;
  }

  function subjectOf(row: number, column: number): Subject | undefined {
    const id = textOf("case", row, column);
    const name = id ?? textOf("family", row, column);
    if (name === undefined) return "";
    if (id !== undefined && keys.ids.length === 0)
      throw new InputError(`${file}: figures per case need the task's list of cases`);
    const found = id === undefined ? keys.familyNamed(name) : keys.caseNamed(id);
    if (found !== undefined) return found;
    if (options.unknown === "skip") return void skipped.subject.add(name);
    const cause =
      id === undefined ? unknownName("family", name, keys.families) : unknownName("case", stemOf({ name }), keys.ids);
    throw new InputError(`${place(row)}  ${cause}\nTo leave out what the task does not have, set "unknown" to skip.`);
  }

  const gaps = new Set<string>();
  const readers = names.map(() => new NumberReader(table.style));
  const methods: TableCells["methods"] = new Map();
  for (let row = 0; row < rows; row++) {
    if (filters.some(([at, text]) => texts[at][row] !== text)) continue;
    const subjectOfRow = across === "family" ? undefined : subjectOf(row, 0);
    for (const column of figures) {
      const subject = across === "family" ? subjectOf(row, column) : subjectOfRow;
      const metric = metricOf(textOf("metric", row, column));
      if (subject === undefined || !metric) continue;
      const cellAt = (at: number | undefined) => {
        if (at === undefined) return null;
        const cell = readCell(texts[at][row], readers[at], row, isShare(metric));
        if (typeof cell !== "string") return cell;
        throw new InputError(
          `${place(row)}  ${JSON.stringify(texts[at][row].slice(0, 60))} in column "${names[at]}" ${cell}`,
        );
      };
      const cell = cellAt(column);
      if (!cell) {
        gaps.add(names[column]);
        continue;
      }
      const method = textOf("method", row, column) ?? options.name ?? stemOf(source);
      if (method === "") throw new InputError(`${place(row)}  a figure without the name of its method`);
      const known = within(within(methods, method), metric);
      const earlier = known.get(subject);
      if (earlier && !sameFigure(earlier.value, cell.value)) {
        const on = typeof subject === "string" ? subject || "the whole task" : subject.id;
        throw new InputError(
          `${place(row)}  ${method} has ${cell.value} for ${metric.id} on ${on}, but ${earlier.value} at ${place(earlier.row)}. If a column tells them apart, choose rows with "where"`,
        );
      }
      const std = cell.std ?? (figures.length === 1 ? cellAt(roles.std)?.value : undefined);
      known.set(subject, {
        value: cell.value,
        std,
        percent: cell.percent,
        row,
        column: across === "value" ? undefined : names[column],
        leak: Boolean(cellAt(roles.leak)?.value),
      });
    }
  }
  settleMarks(readers, place);
  const left = {
    "columns that are not read": unread,
    "columns with empty cells, which count as missing": [...gaps],
    "unknown metrics": [...skipped.metric],
    "cases or families that the task lacks": [...skipped.subject],
  };
  const remarks = Object.entries(left).flatMap(([what, items]) =>
    items.length > 0 ? `${file}: ${what}: ${abridge(items)}` : [],
  );
  if (methods.size === 0) throw new NoFigures([`${file}: no figure was found in it`, ...remarks].join("\n"));
  return { file, methods, remarks };
}

function within<Key, Inner, Value>(maps: Map<Key, Map<Inner, Value>>, key: Key): Map<Inner, Value> {
  return maps.get(key) ?? (maps.set(key, new Map()).get(key) as Map<Inner, Value>);
}
