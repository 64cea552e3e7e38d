import { fromColumns, ndarray } from "../../data/arrays.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import type { Table } from "../../data/formats/columns.ts";
import { listNpz, readNpy } from "../../data/formats/npy.ts";
import { readRoles } from "../../data/roles.ts";
import { openTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";
import type { Matrix } from "./windows.ts";

/** All columns of a published file as values, or only some. */
export async function readValues(
  table: Table,
  values: { only?: string[]; ignore?: string[] } = {},
): Promise<Float64Array[]> {
  return (await readRoles(table, { values })).values.map(({ cells }) => cells);
}

/** Numbers alone: a row a step. */
export async function readBareTable(file: DataFile, header = false): Promise<Matrix> {
  return fromColumns(await readValues(await openTable(file, header ? {} : { header: false })));
}

/** (series, steps, columns) from a bare table, an `.npy` file, or every array of an `.npz` in the order of their names. */
export async function readSeries(file: DataFile): Promise<Matrix> {
  if (!/\.np[yz]$/i.test(file.name)) return asSeries(await readBareTable(file), file);
  const members = /z$/i.test(file.name) ? [...(await listNpz(file)).values()] : [file];
  if (members.length === 0) throw new InputError(`${shownFile(file)}: no array in it`);
  members.sort((a, b) => (a.name < b.name ? -1 : 1));
  const parts = await Promise.all(members.map(async (member) => asSeries(await readNpy(member), member)));
  const [, steps, columns] = parts[0].shape;
  const count = parts.reduce((sum, { shape }) => sum + shape[0], 0);
  const data = new Float64Array(count * steps * columns);
  let filled = 0;
  for (const [at, { data: part, shape }] of parts.entries()) {
    if (shape[1] !== steps || shape[2] !== columns) {
      throw new InputError(
        `${shownFile(members[at])}: series of ${shape[1]} steps by ${shape[2]} columns, and those of ${members[0].name} are ${steps} by ${columns}`,
      );
    }
    data.set(part, filled);
    filled += part.length;
  }
  return ndarray(data, [count, steps, columns]);
}

export function asSeries({ data, shape }: Matrix, file: DataFile): Matrix {
  if (shape.length < 1 || shape.length > 3 || data.length === 0)
    throw new InputError(`${shownFile(file)}: the shape (${shape.join(", ")}) is not (series, steps, columns)`);
  const infinite = Math.max(data.indexOf(Infinity), data.indexOf(-Infinity));
  if (infinite >= 0) throw new InputError(`${shownFile(file)}: value ${infinite}, counted from 0, is infinite`);
  return ndarray(data, shape.length === 3 ? shape : [1, shape[0], shape[1] ?? 1]);
}
