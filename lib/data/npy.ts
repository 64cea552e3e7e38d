import { InputError } from "../errors.ts";
import { type NdArray, ndarray } from "./arrays.ts";
import { type DataFile, readBytes, shownFile, stemOf } from "./files.ts";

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
  const members = await (await import("./zip.ts")).listMembers(file);
  return new Map(members.map((member) => [stemOf(member), member]));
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
