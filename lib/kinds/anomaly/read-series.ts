// A user's own table as a series.
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import type { Table } from "../../data/formats/columns.ts";
import { inOrder, timeOrder } from "../../data/order.ts";
import { readRoles, TIME_NAMES } from "../../data/roles.ts";
import { needColumn, plainName } from "../../data/table.ts";
import { abridge, InputError } from "../../system/errors.ts";
import { trainingEnd } from "../own-data.ts";
import { labelsOf, type Window } from "./label-windows.ts";
import { type Anomalous, labelsFrom, readColumns, USUAL_NAMES } from "./labels.ts";
import { emptyRowsNote, type Steps, seriesFrom, treatGaps } from "./series.ts";
import type { SeriesKeys } from "./spec.ts";

/** `label` is a column, or a file with a row for each of the series'. With `copy` the time columns are kept. */
type Keys = SeriesKeys & { label?: string | DataFile; anomalous?: Anomalous; windows?: Window[]; copy?: boolean };

const LABEL_NAMES = USUAL_NAMES.label.map(plainName);

/** No reader can tell a sensor from a second annotation, so among several columns a task with labels has to choose. */
function checkChannels(table: Table, channels: number[], { values, ignore, label, windows }: Keys): void {
  if (typeof label === "string" && channels.includes(needColumn(table, label)))
    throw new InputError(`${table.file}: "${label}" holds the labels, so a program may not get it as a value`);
  if (values || ignore || channels.length < 2 || (typeof label !== "string" && !windows)) return;
  throw new InputError(
    `${table.file}: say which of ${abridge(channels.map((at) => table.names[at]))} programs may see, since one could give the labels away: list those under "values", or the others under "ignore" ("ignore: []" shows all)`,
  );
}

/** Whether the labels are exactly the rows where a column leaves one constant value, as an anomaly's id or type does. */
function mirrors(column: Float64Array, labels: Float64Array): boolean {
  const normal = column[labels.indexOf(0)];
  return (
    normal !== undefined &&
    labels.includes(1) &&
    column.every((value, row) => Object.is(value, normal) === (labels[row] === 0))
  );
}

async function readSteps(table: Table, keys: Keys) {
  const { label, windows, order } = keys;
  const { file } = table;
  const unseen = table.names.filter(
    (name) => TIME_NAMES.includes(plainName(name)) || (!label && !windows && LABEL_NAMES.includes(plainName(name))),
  );
  const needsTimes = windows !== undefined || typeof keys.train === "string";
  const read = await readRoles(table, {
    texts: typeof label === "string" ? { label: [label] } : undefined,
    time: TIME_NAMES,
    optional: ["time"],
    own: { time: keys.time, label: typeof label === "string" ? label : undefined },
    naming: () => '"time" (--time)',
    values: {
      only: keys.values,
      ignore: [...(keys.ignore ?? []), ...unseen],
      check: (channels) => checkChannels(table, channels, keys),
    },
    times: needsTimes ? undefined : order === "rows" ? "unread" : "order",
    copy: keys.copy ? "roles" : undefined,
  });
  const { values, time, place } = read;
  let labels = windows
    ? await labelsOf(windows, read, keys.dates)
    : read.texts.label && labelsFrom(read.texts.label, place, keys.anomalous);
  if (typeof label === "object") {
    labels = (await readColumns(label, ["label"], keys, read.rows)).label.cells;
    if (labels.length !== read.rows)
      throw new InputError(`${shownFile(label)}: ${labels.length} labels for the ${read.rows} rows of ${file}`);
  }
  const telling = labels && !keys.values && values.length > 1 && values.find(({ cells }) => mirrors(cells, labels));
  if (telling)
    throw new InputError(
      `${file}: "${telling.name}" gives the labels away; list it under "ignore", or under "values" if programs really may see it`,
    );
  const { rows, notes } = time ? timeOrder(time, place, { order, repeats: true }) : { rows: undefined, notes: [] };
  const hidden = keys.values ? [] : unseen.filter((name) => LABEL_NAMES.includes(plainName(name)));
  const steps: Steps = {
    ...{ file, rows, place, names: values.map(({ name }) => name) },
    channels: values.map(({ cells }) => inOrder(cells, rows)),
    labels: labels && inOrder(labels, rows),
    notes: [
      ...emptyRowsNote(read.emptyRows),
      ...notes,
      ...hidden.map((name) => `"${name}" looks like labels, so the program did not get it`),
    ],
  };
  return { read, steps: treatGaps(steps, keys.missing) };
}

function joined(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

/** A series as a case, after its `training` file if it has one. `steps` are those of `table` alone. */
export async function readSeries(table: Table, keys: Keys, training?: Table) {
  const { read, steps } = await readSteps(table, keys);
  const { train = 0 } = keys;
  if (typeof train === "number") return { read, steps, ...seriesFrom(steps, train) };
  if (typeof train === "string") {
    const end = await trainingEnd(read, train, keys.dates);
    const before = inOrder(read.time?.values as Float64Array, steps.rows).findLastIndex((time) => time < end) + 1;
    if (before === 0) throw new InputError(`${table.file}: "train: ${train}" leaves no row for training`);
    return { read, steps, ...seriesFrom(steps, before) };
  }
  // A training file is normal unless it has labels of its own.
  const other = training as Table;
  const label = other.names.find((name) => typeof keys.label === "string" && plainName(name) === plainName(keys.label));
  const { steps: first } = await readSteps(other, {
    ...keys,
    label,
    windows: undefined,
    values: steps.names,
    copy: false,
  });
  const { length } = first.channels[0];
  const whole = {
    ...steps,
    // Each file counts its own rows.
    rows: Uint32Array.from({ length: length + steps.channels[0].length }, (_, at) =>
      at < length ? (first.rows?.[at] ?? at) : (steps.rows?.[at - length] ?? at - length),
    ),
    channels: steps.channels.map((column, at) => joined(first.channels[at], column)),
    labels: steps.labels && joined(first.labels ?? new Float64Array(length), steps.labels),
    notes: [...first.notes.map((note) => `in the training file, ${note}`), ...steps.notes],
  };
  return { read, steps, ...seriesFrom(whole, length) };
}
