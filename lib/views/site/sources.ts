import type { Row } from "../../ranking/standings.ts";
import { abridge } from "../../system/errors.ts";
import { type Citation, citationSchema, type Note } from "../../task/quoting.ts";
import { noteLabel } from "./labels.ts";

/** Stored files can be edited, so a link is checked again here: `javascript:` in an `href` would run. */
export function checkedSource({ cite, link }: Citation): Citation {
  if (!citationSchema.shape.link.safeParse(link).success)
    throw new Error(`the link ${JSON.stringify(link)} is not an http or https address`);
  return { cite, link };
}

/** Each source once, with the methods that are quoted from it. */
export function sourcesOf(rows: Pick<Row, "name" | "sources">[]) {
  return shared(rows, (row) => row.sources).map(({ item, names }) => ({ ...checkedSource(item), names }));
}

/** Each note once, with the methods that it is about. */
export function notesOf(rows: Row[]) {
  return shared(rows, (row) => row.notes).map(({ item, names }) => ({ ...noteView(item), names }));
}

export function noteView({ type, text, families = [], metrics = [] }: Note) {
  return { type, label: noteLabel(type), text, scope: [...families, ...metrics].join(", ") };
}

function shared<Named extends { name: string }, Item>(rows: Named[], itemsOf: (row: Named) => Item[]) {
  const groups = new Map<string, { item: Item; names: Set<string> }>();
  for (const row of rows) {
    for (const item of itemsOf(row)) {
      const key = JSON.stringify(item);
      groups.set(key, { item, names: (groups.get(key)?.names ?? new Set<string>()).add(row.name) });
    }
  }
  return [...groups.values()].map(({ item, names }) => ({ item, names: abridge([...names], 6) }));
}
