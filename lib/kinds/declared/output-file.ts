import { fromColumns, type NdArray, ndarray } from "../../data/arrays.ts";
import { isValue } from "../../data/cells.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import type { Table } from "../../data/formats/columns.ts";
import type { Reading } from "../../data/reading.ts";
import { dataColumns, isTable, needColumn, openTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";

/** A prediction that was made elsewhere: a `.npy` file or a table, which has a column for each name if there are several. */
export async function readArray(file: DataFile, names: string[], reading: Reading = {}): Promise<NdArray[]> {
  if (!isTable(file)) {
    if (names.length > 1) throw new InputError(`${shownFile(file)}: give a table with the columns ${names.join(", ")}`);
    return [await (await import("../../data/formats/npy.ts")).readNpy(file)];
  }
  const table =
    (reading.header === undefined && (await withoutHeader(file, reading))) || (await openTable(file, reading));
  const wanted = names.length > 1 ? names.map((name) => needColumn(table, name)) : dataColumns(table);
  const { numbers } = await table.read({ numbers: wanted });
  return numbers.length === names.length ? numbers.map((column) => ndarray(column)) : [fromColumns(numbers)];
}

/** The table, if its first line is numbers, as `np.savetxt` writes it. Pandas names columns 0, 1, 2…, which could be either. */
async function withoutHeader(file: DataFile, reading: Reading): Promise<Table | undefined> {
  const bare = await openTable(file, { ...reading, header: false });
  if (bare.names[0] !== "1") return undefined;
  const first = (await bare.read({ texts: [...bare.names.keys()] })).texts.map(([cell = ""]) => cell);
  if (first.every((cell, at) => cell === String(at)))
    throw new InputError(
      `${bare.file}:1  "${first}" could be names of columns, as pandas writes them, or values; say which with --header 1 or --header false`,
    );
  return isValue(first[0]) ? bare : undefined;
}
