// What a kind does for `podium apply`.
import type * as z from "zod";
import type { Source } from "../data/find/source.ts";
import type { Column, Table } from "../data/formats/columns.ts";
import type { Call } from "./contract.ts";
import type { Details, Panel } from "./picture.ts";

/** A program's answer for one table, in the user's own names and units. */
export interface Applied {
  /** The table to write. */
  columns: Column[];
  /** The whole file to write, where that is the input with some cells changed. */
  text?: Uint8Array;
  /** The decimal mark of the table that was read. */
  decimal: "point" | "comma";
  /** Short lists of what was found, by name, such as the most anomalous stretches. */
  findings: Record<string, Record<string, string | number>[]>;
  /** An estimated model's quantities, and the names of their rows and columns. */
  details?: Details;
  names?: string[];
  notes: string[];
  picture(): Panel[];
}

export interface Applier<Keys = unknown> {
  /** A key that a dataset also has means the same there. */
  keys: z.ZodType<Keys> & Pick<z.ZodObject, "shape">;
  /** The result has a row for each of the table's, in the same order. */
  rowByRow?: boolean;
  /** Reads and checks a table, and gives what runs a program on it. `partner` opens the file of a source that goes with it. */
  prepare(
    table: Table,
    keys: Keys,
    partner: (source: Source) => Promise<Table>,
  ): Promise<(call: Call) => Promise<Applied>>;
}
