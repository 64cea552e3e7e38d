import { InputError } from "../../system/errors.ts";
import { columnOf, type NdArray, ndarray } from "../arrays.ts";
import { type DataFile, shownFile } from "../find/data-file.ts";
import { readBytes, stemOf } from "../find/files.ts";
import type { DataType } from "./pickle.ts";

const REAL_TYPE = /^[bifu]\d$/;

/** A NumPy `.npy` array of numbers or flags, in row-major order. Nothing in the file is ever unpickled. */
export async function readNpy(file: DataFile): Promise<NdArray<Float64Array>> {
  const [{ parse }, bytes] = await Promise.all([import("npyjs"), readBytes(file)]);
  try {
    const { data, shape, dtype, fortranOrder } = parse(new Uint8Array(bytes).buffer);
    if (!REAL_TYPE.test(dtype)) throw new Error(`its type is ${dtype}`);
    const cells = data as unknown as ArrayLike<number | bigint>;
    const values = data instanceof Float64Array ? data : Float64Array.from(cells, Number);
    if (values.length !== shape.reduce((a, b) => a * b, 1))
      throw new Error(`it has ${values.length} values for the shape (${shape.join(", ")})`);
    return ndarray(fortranOrder ? rowMajor(values, shape) : values, shape);
  } catch (error) {
    throw new InputError(`${shownFile(file)}: not a .npy array of little-endian numbers: ${(error as Error).message}`);
  }
}

/** The arrays of an `.npz` file by name, each to be read with `readNpy`. */
export async function listNpz(file: DataFile): Promise<Map<string, DataFile>> {
  if (file.member) throw new InputError(`${shownFile(file)}: an .npz is itself a zip, so unpack the one around it`);
  const members = await (await import("../find/zip.ts")).listMembers(file);
  return new Map(members.map((member) => [stemOf(member), member]));
}

/**
 * An `.npy` file's columns, named 1, 2, 3…, or an `.npz` file's arrays under their names, each flattened.
 * Where those have several axes, the column `sequence` is the position on the first.
 */
export async function numpyColumns(file: DataFile): Promise<[string, Float64Array][]> {
  if (/\.npy$/i.test(file.name)) {
    const { data, shape } = await readNpy(file);
    if (shape.length < 1 || shape.length > 2)
      throw new InputError(`${shownFile(file)}: the shape (${shape.join(", ")}) is not (rows, columns)`);
    const matrix = ndarray(data, [shape[0], shape[1] ?? 1]);
    return Array.from({ length: matrix.shape[1] }, (_, at) => [String(at + 1), columnOf(matrix, at)]);
  }
  const arrays = [...(await readNpz(file))].filter(([, { shape }]) => shape.length > 0);
  const axesOf = ({ shape }: NdArray) => shape.filter((length) => length !== 1).join();
  const other = arrays.find(([, array]) => axesOf(array) !== axesOf(arrays[0][1]));
  if (other) {
    const [first, second] = [arrays[0], other].map(
      ([name, { shape }]) => `"${name}" has the shape (${shape.join(", ")})`,
    );
    throw new InputError(`${shownFile(file)}: ${first}, but ${second}; save arrays of one shape`);
  }
  const columns = arrays.map(([name, { data }]): [string, Float64Array] => [name, data]);
  const { data, shape = [] } = arrays[0]?.[1] ?? {};
  if (shape.length < 2 || arrays.some(([name]) => name === "sequence")) return columns;
  return [...columns, ["sequence", data.map((_, at) => Math.floor(at / (data.length / shape[0])))]];
}

export async function readNpz(file: DataFile): Promise<Map<string, NdArray<Float64Array>>> {
  const members = [...(await listNpz(file))];
  return new Map(await Promise.all(members.map(async ([name, member]) => [name, await readNpy(member)] as const)));
}

/** A NumPy array as a pickle describes it: its state is a version, the shape, the type, the order and the content. */
class PickledArray {
  state: unknown[] = [];

  __setstate__(state: unknown[]): void {
    this.state = state;
  }
}

const ARRAY_NAMES = new Map(
  ["numpy.ndarray", "numpy.core.multiarray._reconstruct", "numpy._core.multiarray._reconstruct"].map((name) => [
    name,
    () => new PickledArray(),
  ]),
);

/** The float64 array under `key` in a dict that `np.save` pickled. The pickle is read as data, and never run. */
export async function readNpyEntry(file: DataFile, key: string): Promise<NdArray<Float64Array>> {
  const [{ parsePickle }, bytes] = await Promise.all([import("./pickle.ts"), readBytes(file)]);
  const stateOf = (value: unknown) => (value instanceof PickledArray && Array.isArray(value.state) ? value.state : []);
  // The header ends with a line feed, and the pickle starts with the opcode for its protocol.
  const pickle = bytes.subarray(bytes.indexOf("\n\x80", 0, "latin1") + 1);
  const dict = (stateOf(parsePickle(shownFile(file), pickle, ARRAY_NAMES))[4] as Record<string, unknown>[])?.[0];
  const [, shape, type, fortranOrder, raw] = stateOf(dict?.[key]) as [0, number[], DataType, boolean, Uint8Array];
  const isReal = type?.code === "f8" && type.little && raw instanceof Uint8Array && Array.isArray(shape);
  if (!isReal || raw.length !== shape.reduce((a, b) => a * b, 8))
    throw new InputError(`${shownFile(file)}: not a saved dict with a float64 array under "${key}"`);
  const values = new Float64Array(new Uint8Array(raw).buffer);
  return ndarray(fortranOrder ? rowMajor(values, shape) : values, shape);
}

/** In column-major order the first index runs fastest. */
function rowMajor(values: Float64Array, shape: number[]): Float64Array {
  const ordered = new Float64Array(values.length);
  for (let from = 0; from < values.length; from++) {
    let to = 0;
    let rest = from;
    for (const length of shape) {
      to = to * length + (rest % length);
      rest = Math.floor(rest / length);
    }
    ordered[to] = values[from];
  }
  return ordered;
}
