/** Reals, whole numbers and flags. Python programs get them as float64, int64 and bool. */
export type Values = Float64Array | Int32Array | Uint8Array;

/** Values in row-major order. */
export interface NdArray<Data extends Values = Values> {
  data: Data;
  shape: number[];
}

/** Everything that a case, or a prediction, consists of. */
export type Arrays = Record<string, NdArray>;

export function ndarray<Data extends Values>(data: Data, shape: number[] = [data.length]): NdArray<Data> {
  return { data, shape };
}

export function bytesOf(data: Values): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

/** Rows `from` up to `to`, sharing the array's memory. */
export function sliceRows<Data extends Values>(
  { data, shape }: NdArray<Data>,
  from: number,
  to = shape[0],
): NdArray<Data> {
  const width = shape.slice(1).reduce((a, b) => a * b, 1);
  return { data: data.subarray(from * width, to * width) as Data, shape: [to - from, ...shape.slice(1)] };
}

/** Columns of equal length, side by side. */
export function fromColumns(columns: Float64Array[]): NdArray<Float64Array> {
  const rows = columns[0].length;
  if (columns.length === 1) return ndarray(columns[0], [rows, 1]);
  const data = new Float64Array(rows * columns.length);
  for (let row = 0, at = 0; row < rows; row++) for (let c = 0; c < columns.length; c++) data[at++] = columns[c][row];
  return ndarray(data, [rows, columns.length]);
}

/** One column of a (rows, columns) array. */
export function columnOf({ data, shape }: NdArray, column: number): Float64Array {
  const values = new Float64Array(shape[0]);
  for (let row = 0; row < values.length; row++) values[row] = data[row * shape[1] + column];
  return values;
}
