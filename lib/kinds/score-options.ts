// What every kind does alike with the options of `podium score`.

import type { Table } from "../data/formats/columns.ts";
import { findColumn, needColumn } from "../data/table.ts";
import { abridge, InputError, unknownName } from "../system/errors.ts";

/** What `podium score` was given beside the file. */
export interface ScoreOptions {
  convention?: string;
  window?: string;
  threshold?: number;
  marks?: number;
  metrics?: string[];
  /** The file's own name for a column, by its role. */
  columns: Record<string, string>;
}

/** Refuses the options that belong to other kinds. `subject` is the kind, as in "events". */
export function refuseOptions(options: ScoreOptions, subject: string, ...foreign: (keyof ScoreOptions)[]): void {
  const given = foreign.find((key) => options[key] !== undefined);
  if (given) throw new InputError(`--${given} has no meaning for ${subject}`);
}

export interface RoleColumns {
  find(role: string): number | undefined;
  need(role: string): number;
}

/** A table's columns by what they hold: the one that `--column` names, or else that with the first of the usual names. */
export function columnsByRole(
  table: Table,
  usual: Record<string, string[]>,
  own: ScoreOptions["columns"],
): RoleColumns {
  const stranger = Object.keys(own).find((role) => !Object.hasOwn(usual, role));
  if (stranger) throw new InputError(`--column: ${unknownName("role", stranger, Object.keys(usual))}`);
  const find = (role: string) => (own[role] ? needColumn(table, own[role]) : findColumn(table, ...usual[role]));
  function need(role: string): number {
    const found = find(role);
    if (found !== undefined) return found;
    throw new InputError(
      `${table.file}: no ${usual[role][0]} column among ${abridge(table.names)}; name it with --column ${role}=NAME`,
    );
  }
  return { find, need };
}
