import { type NdArray, ndarray } from "../../data/arrays.ts";
import { longestOf } from "../../metrics/events/forecast.ts";

/** A sequence as programs see it. */
export interface Timed {
  times: Float64Array;
  marks: Int32Array;
}

/** The first `lengths[i]` events of each row as times, marks and lengths, padded with zeros. Nothing later is copied. */
export function padded(rows: Timed[], lengths: Int32Array): NdArray[] {
  const width = longestOf(lengths);
  const times = new Float64Array(rows.length * width);
  const marks = new Int32Array(times.length);
  rows.forEach((row, at) => {
    for (let i = 0, to = at * width; i < lengths[at]; i++, to++) {
      times[to] = row.times[i];
      marks[to] = row.marks[i];
    }
  });
  return [ndarray(times, [rows.length, width]), ndarray(marks, [rows.length, width]), ndarray(lengths)];
}
