// What every kind does alike with the options of `podium score`.

import type { DataFile } from "../data/find/data-file.ts";
import type { Reading } from "../data/reading.ts";
import { InputError } from "../system/errors.ts";

/** What `podium score` was given beside the file. */
export interface ScoreOptions extends Reading {
  convention?: string;
  window?: string;
  threshold?: number;
  marks?: number;
  metrics?: string[];
  /** The labels that mean anomalous, unless that is 1. */
  anomalous?: string[];
  /** A second file with the truth, row for row. */
  truth?: DataFile;
  /** The file's own name for a column, by its role. */
  columns: Record<string, string>;
}

/** Refuses the options that belong to other kinds. `subject` is the kind, as in "events". */
export function refuseOptions(options: ScoreOptions, subject: string, ...foreign: (keyof ScoreOptions)[]): void {
  const given = foreign.find((key) => options[key] !== undefined);
  if (given) throw new InputError(`--${given} has no meaning for ${subject}`);
}
