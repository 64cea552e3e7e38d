import type { Details } from "../kinds/kind.ts";
import { significant } from "../system/figures.ts";
import { styled, textTable } from "./text.ts";

/** Figures of any size, such as a rate or a time, to six digits. */
function shown(value: number | boolean | null): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null ? "undefined" : String(significant(value, 6));
}

const isMatrix = (value: Details[string]): value is number[][] => Array.isArray(value) && Array.isArray(value[0]);

/** A line for each figure or list, and then a table for each matrix, whose rows and columns may have `names`. */
export function detailsText(details: Details, names: string[] = []): string[] {
  const lines: string[][] = [];
  const tables: string[] = [];
  for (const [name, value] of Object.entries(details)) {
    if (isMatrix(value)) {
      const rows = value.map((row, at) => [names[at] ?? String(at), ...row.map(shown)]);
      tables.push("", ...textTable([[name, ...value[0].map((_, at) => names[at] ?? String(at))], ...rows], "l"));
    } else lines.push([name, [value].flat().map(shown).join(", ")]);
  }
  return [...textTable([["quantity", "value"], ...lines], "ll"), ...tables];
}

/** The models that programs estimated, by program and then by case. A failed case has none. */
export function estimatesText(estimates: Record<string, Record<string, Details | undefined>> = {}): string[] {
  return Object.entries(estimates).flatMap(([program, cases]) =>
    Object.entries(cases).flatMap(([id, details]) =>
      details ? ["", styled("bold", `${program} on ${id}`), ...detailsText(details)].join("\n") : [],
    ),
  );
}
