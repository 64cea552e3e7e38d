import { fromColumns, type NdArray, ndarray } from "../../data/arrays.ts";
import { isValue } from "../../data/cells.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { dataColumns, isTable, needColumn, openTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";

/** A prediction that was made elsewhere: a `.npy` file or a table, which has a column for each name if there are several. */
export async function readArray(file: DataFile, names: string[]): Promise<NdArray[]> {
  if (!isTable(file)) {
    if (names.length > 1) throw new InputError(`${shownFile(file)}: give a table with the columns ${names.join(", ")}`);
    return [await (await import("../../data/formats/npy.ts")).readNpy(file)];
  }
  // np.savetxt writes no header.
  const bare = await openTable(file, { header: false });
  const [[first]] = bare.names[0] === "1" ? (await bare.read({ texts: [0] })).texts : [[""]];
  const table = isValue(first ?? "") ? bare : await openTable(file);
  const wanted = names.length > 1 ? names.map((name) => needColumn(table, name)) : dataColumns(table);
  const { numbers } = await table.read({ numbers: wanted });
  return numbers.length === names.length ? numbers.map((column) => ndarray(column)) : [fromColumns(numbers)];
}
