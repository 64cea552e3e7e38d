import type { Scores } from "../../metrics/metric.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import type { OutsideOptions } from "../../task/baselines.ts";
import type { Citation, Note } from "../../task/quoting.ts";
import type { CaseRow, FamilyFigure } from "../entry.ts";
import { sameFigure } from "./figure-cells.ts";

/** One method's figures from outside sources. */
export interface Quoted {
  name: string;
  sources: Citation[];
  notes: Note[];
  rows: CaseRow[];
  figures: FamilyFigure[];
}

export function quotedRow(id: string, family: string, metrics: Scores = {}): CaseRow {
  return { case: id, family, seed: 0, status: "ok", metrics };
}

export function distinct<Item>(items: Item[]): Item[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}

/** All that two sources say of a method. They must agree wherever both have a figure. */
export function mergeQuoted(first: Quoted, second: Quoted): Quoted {
  const check = (metric: string, place: string, a: number | null | undefined, b: number | null) => {
    if (typeof a !== "number" || b === null || sameFigure(a, b)) return;
    const [one, other] = [first, second].map(({ sources }) => sources[0].cite);
    throw new InputError(`${first.name} has two figures for ${metric} on ${place}: ${a} (${one}) and ${b} (${other})`);
  };
  const rows = new Map(first.rows.map((row) => [row.case, row]));
  for (const row of second.rows) {
    const known = rows.get(row.case)?.metrics;
    if (known) for (const [metric, value] of Object.entries(row.metrics)) check(metric, row.case, known[metric], value);
    rows.set(row.case, known ? { ...row, metrics: { ...known, ...row.metrics, ...known } } : row);
  }
  const keyOf = ({ metric, family }: FamilyFigure) => `${metric} ${family}`;
  const figures = new Map(first.figures.map((figure) => [keyOf(figure), figure]));
  for (const figure of second.figures) {
    const known = figures.get(keyOf(figure));
    check(figure.metric, figure.family || "the whole task", known?.value, figure.value);
    figures.set(keyOf(figure), known ? { ...known, std: known.std ?? figure.std } : figure);
  }
  return {
    name: first.name,
    sources: distinct([...first.sources, ...second.sources]),
    notes: distinct([...first.notes, ...second.notes]),
    rows: [...rows.values()],
    figures: [...figures.values()],
  };
}

/** The notes that bear on one method. A note that names nothing known would silently apply to nothing, so it is refused. */
export function notesFor(
  name: string,
  { notes = [] }: Pick<OutsideOptions, "notes">,
  known: Record<"methods" | "families" | "metrics", string[]>,
): Note[] {
  return notes.flatMap(({ methods, ...note }) => {
    const named = { methods, families: note.families, metrics: note.metrics };
    for (const [key, what] of [
      ["methods", "method"],
      ["families", "family"],
      ["metrics", "metric"],
    ] as const) {
      const stranger = named[key]?.find((each) => !known[key].includes(each));
      if (stranger) throw new InputError(`a note names an ${unknownName(what, stranger, known[key])}`);
    }
    return (methods?.includes(name) ?? true) ? note : [];
  });
}
