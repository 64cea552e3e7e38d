// `apply` for a DataFrame's columns.
import { statSync } from "node:fs";
import { type ApplyOptions, apply } from "../api/apply.ts";
import type { NdArray } from "../data/arrays.ts";
import type { ColumnType } from "../data/formats/columns.ts";
import { TIME_NAMES } from "../data/roles.ts";
import { plainName } from "../data/table.ts";
import { InputError } from "../system/errors.ts";
import type { HeldColumns } from "../views/apply-text.ts";
import { table } from "./tables.ts";
import { isArray } from "./wire.ts";

/** With a `type`, the cells are the bytes of 64-bit integers: whole numbers, or nanoseconds. */
type SentColumn = { name: string; cells: NdArray | unknown[]; type?: ColumnType; index?: boolean };
export type ApplyInput = ApplyOptions & { program: string; data: string | SentColumn[] };

/** NumPy's "not a time". */
const NO_TIME = -(2n ** 63n);

function cellsOf({ cells, type }: SentColumn): HeldColumns[string] {
  if (!isArray(cells)) return cells;
  if (!type) return cells.data;
  const whole = new BigInt64Array(cells.data.buffer, cells.data.byteOffset, cells.data.length);
  const gappy = type !== "integer" && whole.includes(NO_TIME);
  return Object.assign(gappy ? Array.from(whole, (cell) => (cell === NO_TIME ? null : cell)) : whole, { type });
}

/** An index is data only where it holds the times. */
function heldOf(columns: SentColumn[], { time }: ApplyOptions): Map<string, HeldColumns[string]> {
  const isTime = ({ name, type = "integer" }: SentColumn) =>
    type !== "integer" || name === time || TIME_NAMES.includes(plainName(name));
  const used = columns.filter((column) => !column.index || isTime(column));
  const twice = used.find(({ name }, at) => used.findIndex((other) => other.name === name) < at);
  if (twice) throw new InputError(`the table has two columns named "${twice.name}"`);
  return new Map(used.map((column) => [column.name, cellsOf(column)]));
}

/** A whole number that a double cannot hold goes as text. */
const sendable = (cell: unknown) =>
  typeof cell !== "bigint" ? cell : Number.isSafeInteger(Number(cell)) ? Number(cell) : String(cell);

/**
 * The result's columns, or with `out` a row for each file that was written. Where the result has the input's rows, a
 * column that is the input's own is null, since Python still has it.
 */
export async function applyToColumns({ program, data, ...options }: ApplyInput) {
  const input = typeof data === "string" ? data : heldOf(data, options);
  const isMany =
    typeof input === "string" && (/\.zip$/i.test(input) || statSync(input, { throwIfNoEntry: false })?.isDirectory());
  if (isMany && options.out === undefined)
    throw new InputError(`${input} may hold several tables; name a folder for their results with out=`);
  const { tables, rowByRow } = await apply(program, input, options);
  for (const { file, failure, notes = [] } of tables)
    for (const notice of failure ? [failure] : notes.map((note) => `note: ${file}: ${note}`))
      options.onNotice?.(notice);
  if (options.out !== undefined) return { columns: Object.entries(table(tables, ["file", "rows", "out", "failure"])) };
  const [{ columns = {}, findings, details }] = tables;
  const own = rowByRow && typeof input !== "string" ? input : undefined;
  const sent = Object.entries(columns).map(([name, cells]): [string, unknown] => {
    const given = own?.get(name);
    if (given && (given === cells || (given.type ?? "integer") !== "integer")) return [name, null];
    return [name, cells instanceof Float64Array || cells instanceof Int32Array ? cells : Array.from(cells, sendable)];
  });
  // An object lists names such as "0" first, and a table's labels belong before them.
  const isNumber = ([name]: [string, unknown]) => +/^\d+$/.test(name);
  return { columns: sent.sort((a, b) => isNumber(a) - isNumber(b)), rowByRow, attrs: { ...findings, ...details } };
}
