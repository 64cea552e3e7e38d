// Any two methods of a board, case by case. Per-case figures that a task only quotes are not stored, and not republished.
import type { Entry } from "../../entries/entry.ts";
import { bearsOn, type Row } from "../../ranking/standings.ts";
import { countedOn } from "../../ranking/validity.ts";
import type { KnownCase } from "../../run/open-task.ts";
import { hitLimit } from "../../run/results.ts";
import { significant } from "../../system/figures.ts";
import { recordOf } from "../../system/group.ts";
import { shellWord } from "../../system/names.ts";
import type { Task } from "../../task/task.ts";
import { csvOf } from "../csv.ts";
import { familiesOn, rowsIn, type View } from "../view.ts";
import { type Page, tablePath, versusPath } from "./addresses.ts";
import { boardView } from "./labels.ts";

/** The board's cases that are stored, and each stored row's figures on them by metric, as they count. */
export interface StoredCases {
  cases: { id: string; family: string }[];
  figures: Map<Row, Record<string, (number | null)[]>>;
}

export function storedCases({ standings, board }: View, entries: Map<string, Entry>): StoredCases {
  const without = new Set(board.without);
  const cases = (standings.cases ?? []).filter((_, at) => !without.has(at));
  const metrics = standings.metrics.map(({ range = [], ...metric }) => ({
    ...metric,
    range: [range[0] ?? -Infinity, range[1] ?? Infinity],
  }));
  const task = { fingerprint: standings.task.fingerprint, metrics } as unknown as Task;
  const figures = board.rows.flatMap((row) => {
    const entry = entries.get(row.entry ?? "");
    const counted = entry ? countedOn(task, cases as KnownCase[], entry).cases : [];
    // The standings have no digests, but the count shows whether some of these results were on other data.
    const have = counted.filter((each) => each && !hitLimit(each)).length;
    if (!entry || have === 0 || have !== row.cases?.have) return [];
    const apart = entry.notes.filter(({ type }) => type === "apart");
    const column = (id: string) =>
      counted.map((each) => {
        const value = each?.metrics[id];
        return typeof value === "number" && !apart.some((note) => bearsOn(note, each?.family ?? "", id))
          ? significant(value, 10)
          : null;
      });
    return [
      [
        row,
        recordOf(
          metrics.map(({ id }) => id),
          column,
        ),
      ] as const,
    ];
  });
  return { cases, figures: new Map(figures) };
}

/** The link to every stored figure of every case, if there is any. */
export const casesPath = (view: View, { figures }: StoredCases) =>
  figures.size > 0 ? tablePath(view, "cases.csv") : undefined;

export function versusPage(view: View, stored: StoredCases): Page {
  const { standings, board } = view;
  const [ids, families] = [standings.metrics.map(({ id }) => id), familiesOn(board)];
  const rows = rowsIn(view).filter((row) => stored.figures.has(row) || Object.keys(row.families).length > 0);
  const data = {
    metrics: standings.metrics.map(({ id, title, better }) => ({ id, title, better })),
    cases: stored.cases.map(({ id, family }) => [id, family]),
    families,
    methods: rows.map((row) => ({
      id: row.id,
      name: row.name,
      cases: stored.figures.get(row),
      families: recordOf(Object.keys(row.statistics), (id) =>
        families.map((family) => row.families[family]?.[id] ?? null),
      ),
      decimals: row.quoted?.family,
    })),
  };
  const lines = () =>
    [...stored.figures].flatMap(([{ name }, figures]) =>
      stored.cases.map(({ id, family }, at) => ({
        name,
        case: id,
        family,
        ...recordOf(ids, (metric) => figures[metric][at]),
      })),
    );
  const href = casesPath(view, stored);
  const content = {
    ...boardView(view),
    title: `Two methods on ${standings.task.title}`,
    methods: rows.length > 1 && rows.map((row) => ({ id: row.id, name: row.name, perCase: stored.figures.has(row) })),
    metrics: standings.metrics,
    data: JSON.stringify(data).replaceAll("<", "\\u003c"),
    command: ["podium", "versus", standings.task.id, "--board", board.id].map(shellWord).join(" "),
    cases: href,
  };
  return {
    path: versusPath(view),
    template: "versus",
    content,
    downloads: href ? [{ href, text: () => csvOf(lines()) }] : [],
  };
}
