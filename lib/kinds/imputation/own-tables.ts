import { fromColumns, ndarray, sliceRows } from "../../data/arrays.ts";
import { NotANumber } from "../../data/cells.ts";
import type { DataFile } from "../../data/find/data-file.ts";
import { dataColumns, findColumn, needColumn, openTable } from "../../data/table.ts";
import { readTimes } from "../../data/times.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { trainingSteps } from "../own-data.ts";
import { increasingTimes, readValues } from "./matrices.ts";
import type { DatasetOf } from "./spec.ts";
import { cutWindows, standardised, type Windows } from "./windows.ts";

export type TableOrigin = Pick<
  DatasetOf<"table">,
  "format" | "time" | "dates" | "values" | "window" | "train" | "standardise"
>;

/** One part of a user's own series, standardised if it has a training part to take the units from. */
export async function readOwnTable(
  file: DataFile,
  origin: TableOrigin,
  part: "train" | "test",
): Promise<{ windows: Windows; notes: string[] }> {
  const table = await openTable(file);
  const time = origin.time
    ? needColumn(table, origin.time)
    : findColumn(table, "timestamp", "datetime", "date", "time");
  if (time === undefined)
    throw new InputError(
      `${table.file}: no time column among ${abridge(table.names)}; name it with "time" on the dataset`,
    );
  // A date and a clock time in two columns are one time.
  const clock = !origin.time && time === findColumn(table, "date") ? findColumn(table, "time") : undefined;
  const timeColumns = clock === undefined ? [time] : [time, clock];
  const wanted =
    origin.values?.map((name) => needColumn(table, name)) ??
    dataColumns(table).filter((at) => !timeColumns.includes(at));
  // The visible copy of a column would give away the hidden cells of the other.
  const twice = wanted.find((column, at) => timeColumns.includes(column) || wanted.indexOf(column) < at);
  if (twice !== undefined)
    throw new InputError(`${table.file}: the dataset uses the column "${table.names[twice]}" twice`);
  const { rows, numbers, texts, place } = await readValues(table, wanted, timeColumns).catch((error) => {
    if (!origin.values && error instanceof NotANumber)
      error.message += '; if the column is not one to impute, list the others under "values" on the dataset';
    throw error;
  });
  const cells = clock === undefined ? texts[0] : texts[0].map((date, row) => date && `${date} ${texts[1][row]}`);
  const { values: times, dates } = readTimes(cells, place, origin.dates);
  increasingTimes(times, place);

  const train = trainingSteps(origin.train, rows);
  const [from, to] = part === "train" ? [0, train] : [train, rows];
  const steps = part === "train" ? Math.min(train, origin.window ?? rows - train) : (origin.window ?? rows - train);
  if (steps < 2 || to - from < steps || to > rows) {
    throw new InputError(
      `${table.file}: of its ${rows} rows, ${train} are for training, which leaves no ${part} window of ${origin.window ?? "2 or more"} steps`,
    );
  }
  const all = fromColumns(numbers);
  let values = sliceRows(all, from, to);
  if (origin.standardise && train > 0) {
    const empty = numbers.findIndex((column) => column.subarray(0, train).every(Number.isNaN));
    if (empty >= 0) {
      throw new InputError(
        `${table.file}: "${table.names[wanted[empty]]}" has no value in the ${train} training rows to take its unit from; lengthen "train", or leave the column out of "values"`,
      );
    }
    values = standardised(values, sliceRows(all, 0, train));
  }
  const count = Math.floor((to - from) / steps);
  const used = times.subarray(from, from + count * steps);
  const shown = dates ? used.map((seconds, at) => seconds - used[at - (at % steps)]) : used;
  const left = to - from - used.length;
  return {
    windows: { values: cutWindows(values, steps, count), times: ndarray(shown, [count, steps]) },
    notes: part === "test" && left > 0 ? [`the last ${left} rows do not fill a window, and are not scored`] : [],
  };
}
