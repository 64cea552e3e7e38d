import type { Details, Kind } from "../kinds/kind.ts";
import type { ScoredRun } from "../run/run-task.ts";
import { InputError } from "../system/errors.ts";
import { significant } from "../system/figures.ts";
import { printable, styled, textTable } from "./terminal.ts";

/** Figures of any size, such as a rate or a time, to six digits. */
export function shown(value: number | boolean | null): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return value === null ? "undefined" : String(significant(value, 6));
}

const isMatrix = (value: Details[string]): value is number[][] => Array.isArray(value) && Array.isArray(value[0]);

/** A line for each figure or list, and then a table for each matrix. */
export function detailsText(details: Details): string[] {
  const lines: string[][] = [];
  const tables: string[] = [];
  for (const [name, value] of Object.entries(details)) {
    if (isMatrix(value)) {
      const rows = value.map((row, at) => [String(at), ...row.map(shown)]);
      tables.push("", ...textTable([[name, ...value[0].map((_, at) => String(at))], ...rows], "l"));
    } else lines.push([name, [value].flat().map(shown).join(", ")]);
  }
  return [...textTable([["quantity", "value"], ...lines], "ll"), ...tables];
}

/** JSON would write an infinite figure as null, which stands for undefined. */
export function detailsJson(details: unknown): unknown {
  return JSON.parse(JSON.stringify(details, (_, value) => (value === Infinity ? "Infinity" : value)));
}

export function needEstimates(kind: Kind): void {
  if (!kind.estimate) throw new InputError(`--estimates: programs of the kind "${kind.id}" estimate no model`);
}

/** By program, then by case. The runs must have kept their predictions; a failed case has none. */
export function estimatesOf(kind: Kind, runs: ScoredRun[]): Record<string, Record<string, Details | undefined>> {
  const ofRun = ({ cases }: ScoredRun) =>
    [...cases].map(([id, { prediction }]) => [id, prediction && kind.estimate?.(prediction)]);
  return Object.fromEntries(runs.map((run) => [run.program.name, Object.fromEntries(ofRun(run))]));
}

export function estimatesText(estimates: ReturnType<typeof estimatesOf>): string[] {
  return Object.entries(estimates).flatMap(([program, cases]) =>
    Object.entries(cases).flatMap(([id, details]) =>
      details ? [["", styled("bold", printable(`${program} on ${id}`)), ...detailsText(details)].join("\n")] : [],
    ),
  );
}
