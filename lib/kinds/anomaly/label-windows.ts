import * as z from "zod";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { readBytes } from "../../data/find/files.ts";
import { type DateOrder, readTimes } from "../../data/times.ts";
import { InputError } from "../../system/errors.ts";

/** The first and last time of an anomaly, as its file spells them. */
export type Window = [first: string, last: string];

const time = z.union([z.string(), z.number()]).transform((value) => String(value).trim());
const windowsSchema = z.record(z.string(), z.array(z.tuple([time, time])));

const withoutExtension = (path: string) => path.replaceAll("\\", "/").replace(/\.[a-z]+(\.gz)?$/i, "");

/** Reads NAB's form of labels, `{ "folder/file.csv": [[first, last], …] }`, and gives the windows of each series. */
export async function readWindows(source: DataFile): Promise<(series: DataFile) => Window[]> {
  const text = new TextDecoder().decode(await readBytes(source));
  let listed: Map<string, Window[]>;
  try {
    const entries = Object.entries(windowsSchema.parse(JSON.parse(text)));
    listed = new Map(entries.map(([name, windows]) => [withoutExtension(name), windows]));
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? `see ${error.issues[0].path.join(", item ") || "its start"}`
        : (error as Error).message;
    throw new InputError(`${shownFile(source)}: expected JSON like {"series.csv": [[first, last], …]}; ${cause}`);
  }
  return (series) => {
    // The longest end of the series' path that is listed.
    const parts = withoutExtension(series.member ? `${series.path}/${series.member}` : series.path).split("/");
    const windows = parts.map((_, at) => listed.get(parts.slice(at).join("/"))).find(Boolean);
    if (windows) return windows;
    throw new InputError(`${shownFile(source)}: no windows for ${series.name}; give a series without anomalies []`);
  };
}

/** 1 for each row whose time lies in a window, ends included. Without `times`, a row's time is its position from 0. */
export function labelsOf(
  windows: Window[],
  series: { file: string; rows: number; times?: string[]; place(row: number): string },
  order?: DateOrder,
): Float64Array {
  const { file, rows, place } = series;
  const labels = new Float64Array(rows);
  if (windows.length === 0 || rows === 0) return labels;
  const times = series.times
    ? readTimes(series.times, place, order)
    : { values: labels.map((_, row) => row), dates: false };
  const named = (at: number) => `${file}, window ${at + 1} (${windows[at].join(" to ")})`;
  const ends = readTimes(windows.flat(), (at) => named(at >> 1), order);
  if (ends.dates !== times.dates) {
    throw new InputError(
      `${named(0)}  the series' times are ${times.dates ? "dates" : "numbers"}, unlike these; "time" names their column`,
    );
  }
  const byTime = Uint32Array.from(labels.keys()).sort((a, b) => times.values[a] - times.values[b]);
  const countWhile = (isEarly: (time: number) => boolean) => {
    let [low, high] = [0, rows];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (isEarly(times.values[byTime[middle]])) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  for (const at of windows.keys()) {
    const from = countWhile((each) => each < ends.values[2 * at]);
    const to = countWhile((each) => each <= ends.values[2 * at + 1]);
    if (from >= to) throw new InputError(`${named(at)}  no row lies in it; check its order, time zone and unit`);
    for (const row of byTime.subarray(from, to)) labels[row] = 1;
  }
  return labels;
}
