// Which files `apply` reads, and where it writes.
import { realpathSync, statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { type DataFile, shownFile } from "../data/find/data-file.ts";
import type { Finder } from "../data/find/finder.ts";
import type { Source } from "../data/find/source.ts";
import { needTables, partnerAmong, partOf, withoutParts } from "../data/find/tables.ts";
import { checkWritable, isWritable } from "../data/write-table.ts";
import { InputError } from "../system/errors.ts";
import { isInside, shownPath } from "../system/paths.ts";

export const FORMATS = ["csv", "tsv", "parquet", "arrow"] as const;
export type Format = (typeof FORMATS)[number];

/** The same for every name and link of one file. */
function identityOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false, bigint: true });
  return stats && `${stats.dev},${stats.ino}`;
}

/** With links resolved, as far as it exists. */
function realPath(path: string): string {
  return identityOf(path) ? realpathSync(path) : join(realPath(dirname(path)), path.slice(dirname(path).length));
}

export function refuseOverwriting(outputs: string[], inputs: string[]): void {
  const read = new Set(inputs.map(identityOf));
  const clash = outputs.find((path) => identityOf(path) && read.has(identityOf(path)));
  if (clash)
    throw new InputError(`${shownPath(resolve(clash))} is an input, and is never written over; choose another name`);
}

/** A file's table goes to the file `out`, and those of a folder or zip keep their names below the folder `out`. */
function outputPaths(input: string, files: DataFile[], out: string, format?: Format): string[] {
  const target = resolve(out);
  const isFolder = statSync(target, { throwIfNoEntry: false })?.isDirectory();
  const many = files[0].path !== resolve(input) || files[0].member !== undefined;
  if (!many && !isFolder) {
    checkWritable(out);
    if (format) throw new InputError("--format is for a folder of results; the ending of --out gives a file's format");
    return [target];
  }
  if (!isFolder && (isWritable(out) || identityOf(target)))
    throw new InputError(`${input} is a folder of tables, so --out takes a folder, not the file ${out}`);
  if (many && (realPath(target) === realPath(resolve(input)) || isInside(realPath(target), realPath(resolve(input)))))
    throw new InputError(`--out ${out} lies in ${input}, where results would be taken for data; choose another folder`);
  const sources = new Map<string, DataFile>();
  return files.map((file) => {
    const ending = format ? `.${format}` : isWritable(file.name) ? extname(file.name) : ".csv";
    const path = join(target, file.name.replace(/(\.[a-z]+)?$/i, ending));
    const other = sources.get(path.toLowerCase());
    if (other)
      throw new InputError(
        `${shownFile(other)} and ${shownFile(file)} would both be written to ${shownPath(path)}; rename one`,
      );
    sources.set(path.toLowerCase(), file);
    return path;
  });
}

interface FileOptions {
  finder: Finder;
  skip?: string[];
  train?: Source;
  out?: string;
  format?: Format;
}

/** The tables to read, each with its training file and its result's path. Without `input` the one table is in memory. */
export async function planFiles(input: string | undefined, { finder, skip, train, out, format }: FileOptions) {
  if (input !== undefined && !identityOf(input))
    throw new InputError(`${shownPath(resolve(input))}: no such file or folder`);
  const all = input === undefined ? [] : await needTables({ path: resolve(input), skip }, finder);
  const found = train ? await needTables({ ...train, skip }, finder) : [];
  const partners = train && input !== undefined ? partOf(found, all, "train") : found;
  const tables = withoutParts(all, partners);
  if (out !== undefined && input === undefined) checkWritable(out);
  return {
    files: input === undefined ? [undefined] : tables,
    partnerOf: partnerAmong(partners, train?.path ?? ""),
    inputs: [...all, ...partners].map(({ path }) => path),
    paths: out === undefined ? [] : input === undefined ? [resolve(out)] : outputPaths(input, tables, out, format),
  };
}
