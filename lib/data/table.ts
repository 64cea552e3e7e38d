import { abridge, InputError, unknownName } from "../system/errors.ts";
import { type DataFile, shownFile } from "./find/data-file.ts";
import { readBytes } from "./find/files.ts";
import type { Table } from "./formats/columns.ts";

const COLUMNAR = /\.(parquet|pq|arrows?|ipc|feather)$/i;
const FOREIGN = /\.(xls[xmb]?|ods|zip|tar|tgz|7z|rar|bz2|xz|zst|h5|hdf5|mat|npy|npz|pkl|jsonl?)$/i;

export function isTable({ name }: DataFile): boolean {
  return COLUMNAR.test(name) || /\.(csv|tsv)$/i.test(name);
}

/** Without a header, the columns of a delimited file are named by their position from 1. */
export async function openTable(file: DataFile, { header = true } = {}): Promise<Table> {
  const [foreign] = FOREIGN.exec(file.name) ?? [];
  if (foreign)
    throw new InputError(
      `${shownFile(file)}: a table cannot be a ${foreign} file; give one CSV, Parquet or Arrow file`,
    );
  const bytes = await readBytes(file);
  if (COLUMNAR.test(file.name))
    return (await import("./formats/columnar.ts")).openColumnar(shownFile(file), bytes, file.name);
  return (await import("./formats/delimited.ts")).openDelimited(shownFile(file), bytes, header);
}

/** A name without its case, spaces, hyphens and underscores. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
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
