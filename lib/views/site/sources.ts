import { type Apart, bearsOn, type MetricInfo, type Row, WHOLE } from "../../ranking/standings.ts";
import { abridge } from "../../system/errors.ts";
import { figure } from "../../system/figures.ts";
import { type Citation, citationSchema, type Note } from "../../task/quoting.ts";
import { isNumber } from "../scale.ts";
import type { View } from "../view.ts";
import { noteLabel } from "./labels.ts";

/** Stored files can be edited, so a link is checked again here: `javascript:` in an `href` would run. */
export function checkedSource({ cite, link }: Citation): Citation {
  if (!citationSchema.shape.link.safeParse(link).success)
    throw new Error(`the link ${JSON.stringify(link)} is not an http or https address`);
  return { cite, link };
}

const titlesOf = (ids: string[], metrics: MetricInfo[]) =>
  ids.map((id) => metrics.find((each) => each.id === id)?.title ?? id);

/** A source, and what it gave where the method has several. */
export function sourceView(source: Row["sources"][number], metrics: MetricInfo[]) {
  const where = source.families ? ` on ${abridge(source.families)}` : "";
  const gave = source.metrics && (titlesOf(source.metrics, metrics).join(", ") || "no figure on this board") + where;
  return { ...checkedSource(source), gave };
}

/** Each source once, with the methods that are quoted from it. */
export function sourcesOf(rows: Row[], metrics: MetricInfo[]) {
  const used = (row: Row) => row.sources.filter((source) => source.metrics?.length !== 0);
  return shared(rows, used).map(({ item, names }) => ({ ...sourceView(item, metrics), names }));
}

/** Each note on this metric once, with the methods that it is about. */
export function notesOf(rows: Row[], metric: string, family = WHOLE) {
  const bearing = (row: Row) => row.notes.filter((note) => bearsOn(note, family, metric));
  return shared(rows, bearing).map(({ item, names }) => ({ ...noteView(item), names }));
}

export function noteView({ type, text, families = [], metrics = [] }: Note) {
  return { type, label: noteLabel(type), text, scope: [...families, ...metrics].join(", ") };
}

/** What is set apart of one method: on which metrics and families, and its figures for one of those metrics. */
export function apartFigures({ standings, metric }: View, { name, reason, metrics, overall, families }: Apart) {
  const cells = [["overall", overall] as const, ...Object.entries(families)];
  const shown = [metric, ...standings.metrics].find(({ id }) => cells.some(([, scores]) => isNumber(scores[id])));
  const ids = metrics ?? [...new Set(cells.flatMap(([, scores]) => Object.keys(scores)))];
  const known = cells.flatMap(([name, scores]) => {
    const value = shown && scores[shown.id];
    return isNumber(value) ? { name, value: String(Number(figure(value))) } : [];
  });
  return { name, reason, metrics: titlesOf(ids, standings.metrics).join(", "), shown: shown?.title, cells: known };
}

function shared<Item>(rows: Row[], itemsOf: (row: Row) => Item[]) {
  const groups = new Map<string, { item: Item; names: Set<string> }>();
  for (const row of rows) {
    for (const item of itemsOf(row)) {
      const key = JSON.stringify(item);
      groups.set(key, { item, names: (groups.get(key)?.names ?? new Set<string>()).add(row.name) });
    }
  }
  return [...groups.values()].map(({ item, names }) => ({ item, names: abridge([...names], 6) }));
}
