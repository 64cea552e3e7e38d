// What `apply` gives, and its text.
import type { ColumnType } from "../data/formats/columns.ts";
import type { Applied } from "../kinds/apply.ts";
import { counted } from "../system/figures.ts";
import { shownPath } from "../system/paths.ts";
import { detailsText } from "./details-text.ts";
import { paragraphs, printable, styled, textTable } from "./text.ts";

/** A table in memory: arrays of one length, by name. Null and NaN are gaps, and dates are text, or with a `type` nanoseconds. */
export type HeldColumns = Record<string, ArrayLike<unknown> & { type?: ColumnType }>;

export interface AppliedTable extends Partial<Pick<Applied, "findings" | "details" | "names" | "notes">> {
  file: string;
  /** Why a folder's table has no result: a fault in it, or the program's. */
  failure?: string;
  /** The file that was written, or else the columns. */
  out?: string;
  columns?: HeldColumns;
  rows?: number;
  seconds?: number;
  printed?: string;
}

export interface ApplyResult {
  kind: string;
  program: string;
  /** One for each table that was read. */
  tables: AppliedTable[];
  /** Whether each result has a row for each of its table's, in the same order. */
  rowByRow?: boolean;
  report?: string;
}

/** A table's findings and derived quantities, as sections of lines. */
export function findingsText({ findings = {}, details, names }: AppliedTable): string[][] {
  const lists = Object.entries(findings).filter(([, rows]) => rows.length > 0);
  return [
    ...lists.map(([title, rows]) => [
      title,
      ...textTable(
        [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))],
        Object.values(rows[0])
          .map((cell) => (typeof cell === "string" ? "l" : "r"))
          .join(""),
      ),
    ]),
    details ? [printable(`states: ${names?.join(", ")}`), ...detailsText(details, names)] : [],
  ];
}

export function applyText({ program, tables, report }: ApplyResult): string[] {
  const sections = tables.flatMap((table) => {
    const { file, failure, out, rows = 0, notes = [] } = table;
    const outcome =
      failure ??
      (out ? `wrote ${shownPath(out)}: ${counted(rows, "row")}` : `${counted(rows, "row")}, which --out writes`);
    return [[styled("bold", `${program} on ${file}`), ...[outcome, ...notes].map(printable)], ...findingsText(table)];
  });
  return paragraphs([...sections, report ? [printable(`wrote ${report}`)] : []]);
}
