import { type Arrays, type NdArray, ndarray } from "../../data/arrays.ts";
import { VISIBLE } from "./masks.ts";

export type Matrix = NdArray<Float64Array>;

/** A type, not an interface, so that it is `Arrays` too. */
export type Windows = {
  /** (windows, steps, columns), NaN where nothing was recorded. */
  values: Matrix;
  /** (windows, steps) */
  times: Matrix;
};

/** A case. The mask has the shape of the values, and is `VISIBLE` where they are NaN. */
export type Masked = Windows & { mask: NdArray<Uint8Array> };

export const asMasked = (data: Arrays) => data as Masked;

/** Windows with the times 0, 1, 2…, or with times spread evenly over [0, 1]. */
export function evenlyTimed(values: Matrix, span: "steps" | "unit"): Windows {
  const [windows, steps] = values.shape;
  const unit = span === "unit" ? Math.max(1, steps - 1) : 1;
  const times = new Float64Array(windows * steps).map((_, at) => (at % steps) / unit);
  return { values, times: ndarray(times, [windows, steps]) };
}

/** The first `count` disjoint windows of (rows, columns), sharing its memory. */
export function cutWindows({ data, shape: [, columns] }: Matrix, steps: number, count: number): Matrix {
  return ndarray(data.subarray(0, count * steps * columns), [count, steps, columns]);
}

/** A copy of these places on the first axis. */
export function pickRows({ data, shape }: Matrix, rows: Int32Array): Matrix {
  const width = data.length / shape[0];
  const picked = new Float64Array(rows.length * width);
  for (const [at, row] of rows.entries()) picked.set(data.subarray(row * width, (row + 1) * width), at * width);
  return ndarray(picked, [rows.length, ...shape.slice(1)]);
}

export function masked({ values, times }: Windows, mask: Uint8Array): Masked {
  for (let at = 0; at < mask.length; at++) if (Number.isNaN(values.data[at])) mask[at] = VISIBLE;
  return { values, times, mask: ndarray(mask, values.shape) };
}

/** A copy with NaN in place of every hidden value. */
export function visibleValues({ data, shape }: Matrix, mask: Uint8Array): Matrix {
  const visible = data.slice();
  for (let at = 0; at < mask.length; at++) if (mask[at] !== VISIBLE) visible[at] = Number.NaN;
  return ndarray(visible, shape);
}

/** The mean and population standard deviation of each place on the last axis, ignoring NaN. A flat one has scale 1. */
export function scalerOf({ data, shape }: Matrix): { mean: Float64Array; scale: Float64Array } {
  const columns = shape[shape.length - 1];
  const [count, mean, squares] = [0, 0, 0].map(() => new Float64Array(columns));
  // Welford's update leaves exactly 0 for a constant column.
  for (let at = 0; at < data.length; ) {
    for (let c = 0; c < columns; c++, at++) {
      if (Number.isNaN(data[at])) continue;
      const step = data[at] - mean[c];
      mean[c] += step / ++count[c];
      squares[c] += step * (data[at] - mean[c]);
    }
  }
  return { mean, scale: squares.map((sum, c) => Math.sqrt(sum / count[c]) || 1) };
}

/** A copy in the units of `reference`. */
export function standardised({ data, shape }: Matrix, reference: Matrix): Matrix {
  const { mean, scale } = scalerOf(reference);
  const scaled = new Float64Array(data.length);
  for (let at = 0; at < data.length; )
    for (let c = 0; c < mean.length; c++, at++)
      scaled[at] = Number.isNaN(data[at]) ? Number.NaN : (data[at] - mean[c]) / scale[c];
  return ndarray(scaled, shape);
}
