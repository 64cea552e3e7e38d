import * as z from "zod";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { readJson } from "../../data/formats/json.ts";
import type { Times } from "../../data/times.ts";
import { InputError } from "../../system/errors.ts";

/** The first and last time of an anomaly, as its file spells them. */
export type Window = [first: string, last: string];

const time = z.union([z.string(), z.number()]).transform((value) => String(value).trim());
const windowsSchema = z.record(z.string(), z.array(z.tuple([time, time])));

const withoutExtension = (path: string) => path.replaceAll("\\", "/").replace(/\.[a-z]+(\.gz)?$/i, "");

/** Reads NAB's form of labels, `{ "folder/file.csv": [[first, last], …] }`, and gives the windows of each series. */
export async function readWindows(source: DataFile): Promise<(series: DataFile) => Window[]> {
  const { data, error } = windowsSchema.safeParse(await readJson({ ...source, name: "windows.json" }));
  if (error) {
    const where = error.issues[0].path.join(", item ") || "its start";
    throw new InputError(`${shownFile(source)}: expected JSON like {"series.csv": [[first, last], …]}; see ${where}`);
  }
  const listed = new Map(Object.entries(data).map(([name, windows]) => [withoutExtension(name), windows]));
  return (series) => {
    // The longest end of the series' path that is listed.
    const parts = withoutExtension(series.member ? `${series.path}/${series.member}` : series.path).split("/");
    const windows = parts.map((_, at) => listed.get(parts.slice(at).join("/"))).find(Boolean);
    if (windows) return windows;
    throw new InputError(`${shownFile(source)}: no windows for ${series.name}; give a series without anomalies []`);
  };
}

/** 1 for each row whose time lies in a window, ends included. Without `time`, a row's time is its position from 0. */
export async function labelsOf(
  windows: Window[],
  { file, rows, time }: { file: string; rows: number; time?: Times },
  dates?: string,
): Promise<Float64Array> {
  const labels = new Float64Array(rows);
  if (windows.length === 0) return labels;
  const times = time ?? { values: labels.map((_, row) => row), dates: false, origin: 0 };
  const named = (at: number) => `${file}, window ${at + 1} (${windows[at].join(" to ")})`;
  const ends = (await import("../../data/times.ts")).timesLike(times, windows.flat(), (at) => named(at >> 1), dates);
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
    const from = countWhile((each) => each < ends[2 * at]);
    const to = countWhile((each) => each <= ends[2 * at + 1]);
    if (from >= to) throw new InputError(`${named(at)}  no row lies in it; check its order, time zone and unit`);
    for (const row of byTime.subarray(from, to)) labels[row] = 1;
  }
  return labels;
}
