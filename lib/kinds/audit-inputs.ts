// What every kind's audit needs in order to read, shrink and save its inputs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type NdArray, ndarray } from "../data/arrays.ts";
import { packageRoot } from "../system/paths.ts";

/** The objects of a packaged file of reference vectors. */
export function readVectors<Line>(name: string): Line[] {
  return readFileSync(join(packageRoot, "vectors", name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** Ways to drop a stretch from lists of this length, leaving at least `least`: halves first, single items last. */
export function* cuts(length: number, least = 1): Generator<<Item>(items: Item[]) => Item[]> {
  for (let width = length >> 1; width >= 1; width >>= 1) {
    for (let from = 0; from < length; from += width) {
      if (length - Math.min(width, length - from) >= least)
        yield (items) => items.filter((_, at) => at < from || at >= from + width);
    }
  }
}

/** Ways to write these numbers with fewer digits, the roundest first. */
export function* roundings(values: number[]): Generator<(value: number) => number> {
  for (const scale of [1, 10, 1000]) {
    const round = (value: number) => Math.round(value * scale) / scale + 0;
    if (values.every((value) => Object.is(round(value), value + 0))) return;
    yield round;
  }
}

/** Columns of numbers as CSV, with every digit. */
export function numberColumns(columns: Record<string, number[]>): string {
  const lists = Object.values(columns);
  const rows = lists[0].map((_, row) => lists.map((list) => (Number.isNaN(list[row]) ? "" : list[row])));
  return [Object.keys(columns), ...rows].map((row) => `${row.join(",")}\n`).join("");
}

/** An object as JSON, with a line for each key. */
export function jsonFile(value: object): { extension: string; text: string } {
  const lines = Object.entries(value).map(([key, each]) => `  ${JSON.stringify(key)}: ${JSON.stringify(each)}`);
  return { extension: "json", text: `{\n${lines.join(",\n")}\n}\n` };
}

export function realRows(rows: number[][]): NdArray {
  return ndarray(Float64Array.from(rows.flat()), [rows.length, rows[0].length]);
}

export function wholeRows(rows: number[][]): NdArray {
  return ndarray(Int32Array.from(rows.flat()), [rows.length, rows[0].length]);
}
