import { abridge, InputError, unknownName } from "../system/errors.ts";
import { type DataFile, shownFile } from "./find/data-file.ts";
import { readBytes } from "./find/files.ts";
import { columnarTable, heldColumns } from "./formats/columnar.ts";
import type { Columnar, Table } from "./formats/columns.ts";
import { isJson, jsonColumns, readJson } from "./formats/json.ts";
import { numpyColumns } from "./formats/npy.ts";
import { asUtf8 } from "./formats/text.ts";
import { type Reading, readingOf } from "./reading.ts";

export const PARQUET = /\.(parquet|pq)$/i;
export const ARROW = /\.(arrows?|ipc|feather)$/i;
export const NUMPY = /\.np[yz]$/i;
const WORKBOOK = /\.xls[xm]$/i;
const TEXT = /\.(csv|tsv|tab|txt|dat|jsonl|ndjson)$/i;
/** Data that is no table, or not one that can be read. */
export const FOREIGN = /\.(xlsb?|ods|zip|tar|tgz|7z|rar|bz2|xz|zst|h5|hdf5?|nc|mat|pkl|pickle)$/i;
/** What comes with a dataset and is never data. `~$` starts the lock file of an open workbook. */
export const DOCUMENT = /(^|\/)((read_?me|licen[cs]e|notes|changelog|requirements)(\.txt)?$|~\$)|\.md$/i;

export function isTable({ name }: DataFile): boolean {
  return [PARQUET, ARROW, WORKBOOK, TEXT].some((format) => format.test(name)) && !DOCUMENT.test(name);
}

/** A file in any format, which its extension names. Any other extension is delimited text. */
export async function openTable(source: DataFile, keys: Reading = {}): Promise<Table> {
  const [file, reading, { name }] = [shownFile(source), readingOf(keys), source];
  const [foreign] = FOREIGN.exec(name) ?? [];
  if (foreign)
    throw new InputError(`${file}: a table cannot be a ${foreign} file; save it as CSV, Parquet, Arrow or .xlsx`);
  if (isJson(source)) return heldTable(file, jsonColumns(file, await readJson(source, reading.encoding)), reading);
  if (NUMPY.test(name)) return heldTable(file, await numpyColumns(source), reading);
  const bytes = await readBytes(source);
  if (PARQUET.test(name) || ARROW.test(name)) {
    const unreadable = (error: Error) => Promise.reject(new InputError(`${file}: cannot be read: ${error.message}`));
    const open = async (): Promise<Columnar> =>
      PARQUET.test(name)
        ? (await import("./formats/parquet.ts")).openParquet(bytes)
        : (await import("./formats/arrow-file.ts")).openArrow(bytes);
    const opened = await open().catch(unreadable);
    return columnarTable(file, { ...opened, column: (at) => opened.column(at).catch(unreadable) }, reading);
  }
  const { openDelimited } = await import("./formats/delimited.ts");
  if (!WORKBOOK.test(name)) return openDelimited(file, asUtf8(file, bytes, reading.encoding), reading);
  const text = await (await import("./formats/workbook.ts")).sheetText(file, bytes, reading.sheet);
  // A sheet's numbers are typed, so the decimal mark of the text files beside it must not apply to them.
  return openDelimited(file, text, { ...reading, decimal: undefined }, ",");
}

/** Columns in memory as a table. `file` is what messages call it. */
export function heldTable(file: string, columns: Iterable<[string, ArrayLike<unknown>]>, reading: Reading = {}): Table {
  return columnarTable(file, heldColumns(file, columns), readingOf(reading));
}

/** A name without its case, spaces, hyphens and underscores. */
export function plainName(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

/** The column with the first of these names that the table has, however it is spelt; else undefined. */
export function findColumn({ file, names }: Table, ...wanted: string[]): number | undefined {
  for (const name of wanted) {
    const alike = names.flatMap((each, at) => (plainName(each) === plainName(name) ? [at] : []));
    const matches = alike.length > 1 && names.includes(name) ? alike.filter((at) => names[at] === name) : alike;
    if (matches.length > 1)
      throw new InputError(`${file}: columns ${matches.map((at) => at + 1).join(" and ")} are both named "${name}"`);
    if (matches.length === 1) return matches[0];
  }
  return undefined;
}

export function needColumn(table: Table, ...wanted: string[]): number {
  const column = findColumn(table, ...wanted);
  if (column !== undefined) return column;
  if (wanted.length === 1) throw new InputError(`${table.file}: ${unknownName("column", wanted[0], table.names)}`);
  throw new InputError(`${table.file}: no column is named ${wanted.join(" or ")}; it has ${abridge(table.names)}`);
}

/** Every column but the row numbers that pandas and R write first. */
export function dataColumns({ names }: Table): number[] {
  const isIndex = (name: string, at: number) =>
    /^(Unnamed: \d+|__index_level_\d+__)$/i.test(name) || (at === 0 && /^(|index)$/i.test(name));
  return names.flatMap((name, at) => (isIndex(name, at) ? [] : [at]));
}
