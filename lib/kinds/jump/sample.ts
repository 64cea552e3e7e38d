import { type Arrays, type NdArray, ndarray } from "../../data/arrays.ts";
import type { Path } from "../../metrics/jump/paths.ts";
import { type Process, withDiagonal } from "../../metrics/jump/rates.ts";

/** Snapshots of one process: what a case consists of. */
export interface Sample {
  states: number;
  /** The paths that the program gets, and those kept from it. */
  shown: Path[];
  heldOut: Path[];
  truth: Partial<Process>;
}

export function matrixOf(rows: number[][]): NdArray<Float64Array> {
  return ndarray(Float64Array.from(rows.flat()), [rows.length, rows.length]);
}

export function rowsOf({ data, shape }: NdArray): number[][] {
  return Array.from({ length: shape[0] }, (_, i) => Array.from(data.subarray(i * shape[1], (i + 1) * shape[1])));
}

export function longest(paths: Path[]): number {
  return paths.reduce((most, { times }) => Math.max(most, times.length), 0);
}

/** Paths as (paths, longest) arrays with zeros after each one's end, which is how a program gets them. */
function padded(paths: Path[], part: string): Arrays {
  const shape = [paths.length, longest(paths)];
  const grid = new Float64Array(shape[0] * shape[1]);
  const values = new Int32Array(grid.length);
  paths.forEach(({ times, labels }, path) => {
    grid.set(times, path * shape[1]);
    values.set(labels, path * shape[1]);
  });
  return {
    [`${part}Grid`]: ndarray(grid, shape),
    [`${part}Values`]: ndarray(values, shape),
    [`${part}Lengths`]: ndarray(Int32Array.from(paths, ({ times }) => times.length)),
  };
}

function unpadded(data: Arrays, part: string): Path[] {
  const { [`${part}Grid`]: grid, [`${part}Values`]: values, [`${part}Lengths`]: lengths } = data;
  return Array.from(lengths?.data ?? [], (length, path) => {
    const from = path * grid.shape[1];
    return { times: grid.data.subarray(from, from + length), labels: values.data.subarray(from, from + length) };
  });
}

export function toArrays({ states, shown, heldOut, truth }: Sample): Arrays {
  return {
    states: ndarray(Int32Array.of(states)),
    ...padded(shown, "shown"),
    ...(heldOut.length > 0 && padded(heldOut, "held")),
    ...(truth.rates && { rates: matrixOf(withDiagonal(truth.rates)) }),
    ...(truth.initial && { initial: ndarray(Float64Array.from(truth.initial)) }),
  };
}

export function toSample(data: Arrays): Sample {
  return {
    states: data.states.data[0],
    shown: unpadded(data, "shown"),
    heldOut: unpadded(data, "held"),
    truth: { rates: data.rates && rowsOf(data.rates), initial: data.initial && Array.from(data.initial.data) },
  };
}

/** A program's checked output, or a trivial one, as a process. */
export function toProcess({ rates, initial }: Arrays): Process {
  return { rates: withDiagonal(rowsOf(rates)), initial: Array.from(initial.data) };
}
