// Published figures, from the tables that tasks quote or from a user's file, each with the range that it must lie in.

import type { DataFile } from "../data/find/data-file.ts";
import { createFinder } from "../data/find/finder.ts";
import { findColumn, needColumn, openTable, plainName } from "../data/table.ts";
import { impossible, isShare } from "../entries/import/figure-cells.ts";
import { keysOf } from "../entries/import/keys.ts";
import { layoutOf, metricNamed } from "../entries/import/layout.ts";
import { NoFigures, readCells } from "../entries/import/read-cells.ts";
import { type Case, type Kind, offeredMetrics } from "../kinds/kind.ts";
import { KINDS } from "../kinds/registry.ts";
import { InputError } from "../system/errors.ts";
import { isInside } from "../system/paths.ts";
import type { OutsideOptions } from "../task/baselines.ts";
import type { Task } from "../task/task.ts";

/** Columns that tell apart figures of one method on one dataset. */
const USUAL_SETTINGS = ["horizon", "setting", "split", "regime", "task"];
const MOST_SETTINGS = 100;

export interface PublishedFigure {
  kind: string;
  /** A task's id, or the cells of a table's setting columns. */
  setting: string;
  method: string;
  /** A family or a case; `""` is the whole task. */
  on: string;
  perCase: boolean;
  metric: string;
  /** As printed. */
  value: number;
  std?: number;
  /** The most decimals that the table prints for this metric. */
  decimals: number;
  /** On the table's scale, with the reason for the upper end where it is not simply the metric's. */
  range: [number, number];
  why?: string;
}

export interface PublishedFigures {
  figures: PublishedFigure[];
  /** What was not read. */
  remarks: string[];
}

type Context = { kind: Kind; setting: string; protocol?: unknown; datasets: unknown[] };
type Options = Omit<OutsideOptions, "cite">;

const decimalsOf = (value: number) => Math.min(12, /\.(\d+)$/.exec(String(value))?.[1].length ?? 0);

async function readFigures(
  file: DataFile,
  { kind, setting, protocol, datasets }: Context,
  options: Options,
): Promise<PublishedFigures> {
  // The audit needs no list of cases, so it takes every name as it comes.
  const cases = new Map<string, Case>();
  const caseNamed = (id: string) =>
    cases.get(id) ?? cases.set(id, { id, family: "", files: [], recipe: undefined }).get(id);
  const reading = { ...options, cite: "" };
  const perCase = layoutOf(await openTable(file), kind, reading, { firstHolds: "method" }).roles.case !== undefined;
  const keys = { ...keysOf(undefined), ...(perCase && { ids: [""], caseNamed }) };
  const { file: name, methods, remarks } = await readCells(file, kind, keys, reading);
  const auditor = await kind.auditor?.();
  const offered = protocol === undefined ? [] : offeredMetrics(kind, protocol);
  const figures = kind.metrics.flatMap((general) => {
    const metric = offered.find(({ id }) => id === general.id) ?? general;
    const cells = [...methods].flatMap(([method, all]) =>
      [...(all.get(general) ?? [])].map(([on, cell]) => ({ method, on, ...cell })),
    );
    const scaleOf = (percent = false) => (isShare(metric) && (percent || options.scale === "percent") ? 100 : 1);
    // This refuses a column that only looks like percent.
    impossible(
      name,
      metric,
      cells.map(({ value, percent }) => value / scaleOf(percent)),
      options.scale !== undefined,
    );
    const decimals = cells.reduce((most, { value }) => Math.max(most, decimalsOf(value)), 0);
    return cells.map(({ method, on: subject, value, std, percent }): PublishedFigure => {
      const on = typeof subject === "string" ? subject : subject.id;
      const most = protocol === undefined ? undefined : auditor?.most?.(metric.id, on, protocol, datasets);
      const range = [metric.range[0], most?.value ?? metric.range[1]].map((end) => end * scaleOf(percent)) as [
        number,
        number,
      ];
      return {
        kind: kind.id,
        setting,
        method,
        on,
        perCase,
        metric: metric.id,
        value,
        std,
        decimals,
        range,
        why: most?.why,
      };
    });
  });
  return { figures, remarks };
}

/** The figures that these tasks quote. Unless `outside`, only from the tables that lie beside them. Nothing is downloaded. */
export async function quotedFigures(tasks: Task[], outside: boolean): Promise<PublishedFigures> {
  const all: PublishedFigures[] = [];
  const seen = new Set<string>();
  for (const { id, kind, protocol, datasets, baselines, folders } of tasks) {
    const finder = createFinder(folders.baselines, { download: false });
    for (const baseline of baselines) {
      if (!baseline.scores || (!outside && baseline.scores.url)) continue;
      const [file] = (await finder.find(baseline.scores)) ?? [];
      // A task that extends another quotes the same table, which is no repetition.
      const key = JSON.stringify([file?.path, baseline.where, baseline.columns]);
      if (!file || seen.has(key) || !(outside || isInside(file.path, folders.baselines))) continue;
      seen.add(key);
      const { figures } = await readFigures(file, { kind, setting: id, protocol, datasets }, baseline);
      all.push({ figures, remarks: [] });
    }
    if (finder.missing.size > 0)
      all.push({
        figures: [],
        remarks: [`${id}: ${finder.missing.size} of its tables are not here; "podium rank ${id}" gets them`],
      });
  }
  return joined(all);
}

export interface FileOptions extends Pick<Options, "metric" | "scale" | "roles"> {
  kind?: Kind;
  /** The task that the figures belong to, whose protocol and datasets narrow the ranges. */
  task?: Task;
  /** The columns that hold the settings, in place of the usual ones. */
  settings?: string[];
}

/** The figures of a user's table. `known` tasks supply what it does not say about its datasets. */
export async function fileFigures(
  file: DataFile,
  known: Task[],
  { task, settings, ...options }: FileOptions,
): Promise<PublishedFigures> {
  const table = await openTable(file);
  const columns =
    settings?.map((name) => needColumn(table, name)) ?? USUAL_SETTINGS.flatMap((name) => findColumn(table, name) ?? []);
  const named = options.roles?.metric ? needColumn(table, options.roles.metric) : findColumn(table, "metric");
  const { rows, texts } = await table.read({ texts: [...columns, named ?? 0] });
  const names = options.metric
    ? [options.metric]
    : named === undefined
      ? table.names
      : [...new Set(texts[columns.length])];
  const kind = task?.kind ?? options.kind ?? kindOf(table.file, names);
  const datasets = (task ? [task] : known.filter((each) => each.kind === kind)).flatMap((each) => each.datasets);
  const combinations = new Set(
    Array.from({ length: rows }, (_, row) => JSON.stringify(columns.map((_, at) => texts[at][row]))),
  );
  if (rows === 0) throw new InputError(`${table.file}: no rows under the header`);
  if (combinations.size > MOST_SETTINGS)
    throw new InputError(`${table.file}: over the limit of ${MOST_SETTINGS} settings`);
  const all: PublishedFigures[] = [];
  for (const combination of combinations) {
    const cells = (JSON.parse(combination) as string[]).map((text, at) => [table.names[columns[at]], text]);
    const setting = cells.map((cell) => cell.join(" ")).join(", ");
    const protocol = cells.reduce((known, cell) => withSetting(kind, known, cell), task?.protocol);
    const read = readFigures(
      file,
      { kind, setting, protocol, datasets },
      { ...options, where: Object.fromEntries(cells) },
    );
    // One setting may hold only metrics that Podium lacks.
    const unread = (error: unknown): PublishedFigures => {
      if (!(error instanceof NoFigures && combinations.size > 1)) throw error;
      return { figures: [], remarks: [`${table.file}: no known metric under ${setting}`] };
    };
    all.push(await read.catch(unread));
  }
  const found = joined(all);
  if (found.figures.length === 0) throw new InputError(found.remarks.join("\n"));
  return found;
}

function joined(all: PublishedFigures[]): PublishedFigures {
  return {
    figures: all.flatMap(({ figures }) => figures),
    remarks: [...new Set(all.flatMap(({ remarks }) => remarks))],
  };
}

/** A column that is named after a key of the protocol, such as the horizon, sets that key. */
function withSetting(kind: Kind, protocol: unknown, [name, text]: string[]): unknown {
  const value = /^\d+(\.\d+)?$/.test(text) ? Number(text) : text;
  return kind.protocol.safeParse({ ...(protocol as object), [plainName(name)]: value }).data ?? protocol;
}

/** The kind that has the most of these metrics. */
function kindOf(file: string, names: string[]): Kind {
  const counts = KINDS.map((kind) => names.filter((name) => metricNamed(kind, name)).length);
  const best = KINDS.filter((_, at) => counts[at] === Math.max(...counts));
  if (best.length === 1) return best[0];
  throw new InputError(
    Math.max(...counts) === 0
      ? `${file}: it names no metric that Podium knows; if it holds one, give --metric`
      : `${file}: its metrics belong to ${best.map(({ id }) => id).join(" and to ")}; choose with --kind`,
  );
}
