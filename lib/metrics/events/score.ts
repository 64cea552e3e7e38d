import { InputError, unknownName } from "../../system/errors.ts";
import { reduceTally, type Scores } from "../metric.ts";
import { EVENT_CONVENTIONS, EVENT_METRICS, type EventConvention, metricsUnder, tallyForecast } from "./catalog.ts";
import {
  type Events,
  gapProblem,
  isGap,
  isMark,
  LONGEST_HORIZON,
  MOST_MARKS,
  markProblem,
  shownValue,
} from "./forecast.ts";

/** One row a sequence. */
export interface EventRows {
  /** Each event's gap from the one before it. The first runs from the last event of the history. */
  dt: ArrayLike<ArrayLike<number>>;
  marks: ArrayLike<ArrayLike<number>>;
}

export interface EventsInput {
  /** Marks run from 0 to this less one. Marks that never occur count too. */
  numMarks: number;
  truth: EventRows;
  predicted: EventRows;
  /** By default "long-horizon", under which all rows have one length. */
  convention?: EventConvention;
  /** By default, all of the convention's. */
  metrics?: readonly string[];
}

/**
 * Scores forecasts of marked events: `otd`, `rmse-e`, `rmse-dt` and `smape-dt`, or under the next-event convention
 * `accuracy`, `rmse` and `smape`. Linear in the number of rows; `otd` is quadratic in a row's length.
 *
 * @example
 * scoreEvents({ numMarks: 2, truth: { dt: [[1]], marks: [[0]] }, predicted: { dt: [[2]], marks: [[0]] } })["rmse-dt"] // 1
 */
export function scoreEvents(input: EventsInput): Scores {
  const { numMarks, convention = "long-horizon" } = input;
  const metrics = chosenMetrics(convention, input.metrics);
  if (!isMark(numMarks - 1, MOST_MARKS) || typeof numMarks !== "number")
    throw new InputError(`numMarks is ${shownValue(numMarks)}; it must be a whole number from 1 to ${MOST_MARKS}`);
  const lengths = rowLengths(input.truth?.dt, "truth.dt");
  if (convention === "long-horizon") checkHorizon(lengths);
  const truth = flatten(input.truth, "truth", lengths, numMarks);
  const predicted = flatten(input.predicted, "predicted", lengths, numMarks);
  const forecast = { numMarks, lengths, truth, predicted };
  return Object.fromEntries(metrics.map((each) => [each.id, reduceTally(each, tallyForecast(forecast, each.id))]));
}

function chosenMetrics(convention: EventConvention, ids: readonly string[] | undefined) {
  if (!EVENT_CONVENTIONS.includes(convention))
    throw new InputError(unknownName("convention", String(convention), EVENT_CONVENTIONS));
  const offered = metricsUnder(convention);
  const chosen = ids?.map((id) => {
    const metric = offered.find((each) => each.id === id);
    if (metric) return metric;
    const other = EVENT_METRICS.find((each) => each.id === id);
    const known = offered.map((each) => each.id);
    throw new InputError(
      other ? `"${id}" belongs to the ${other.conventions[0]} convention` : unknownName("metric", id, known),
    );
  });
  return chosen ?? offered;
}

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

function rowLengths(rows: unknown, name: string): Int32Array {
  if (!isList(rows) || rows.length === 0) throw new InputError(`${name} must be a list of rows, one a sequence`);
  const lengths = new Int32Array(rows.length);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    if (!isList(row) || row.length === 0) throw new InputError(`${name}[${at}] must be a row of at least one number`);
    lengths[at] = row.length;
  }
  return lengths;
}

function checkHorizon(lengths: Int32Array): void {
  const other = lengths.findIndex((length) => length !== lengths[0]);
  if (other >= 0) {
    throw new InputError(
      `truth.dt[${other}] has ${lengths[other]} events and truth.dt[0] has ${lengths[0]}; cut every row to the horizon`,
    );
  }
  if (lengths[0] > LONGEST_HORIZON)
    throw new InputError(`a horizon of ${lengths[0]} events is over the limit of ${LONGEST_HORIZON}`);
}

function flatten(side: EventRows, name: string, lengths: Int32Array, numMarks: number): Events {
  for (const key of ["dt", "marks"] as const) {
    const own = rowLengths(side?.[key], `${name}.${key}`);
    if (own.length !== lengths.length)
      throw new InputError(`${name}.${key} has ${own.length} rows and truth.dt has ${lengths.length}`);
    const row = own.findIndex((length, at) => length !== lengths[at]);
    if (row >= 0)
      throw new InputError(`${name}.${key}[${row}] has ${own[row]} events and truth.dt[${row}] has ${lengths[row]}`);
  }
  const gaps = new Float64Array(lengths.reduce((a, b) => a + b));
  const marks = new Int32Array(gaps.length);
  for (let row = 0, at = 0; row < lengths.length; row++) {
    const rowGaps = side.dt[row];
    const rowMarks = side.marks[row];
    for (let i = 0; i < lengths[row]; i++, at++) {
      if (!isGap(rowGaps[i])) throw new InputError(`${name}.dt[${row}][${i}] ${gapProblem(rowGaps[i])}`);
      if (!isMark(rowMarks[i], numMarks))
        throw new InputError(`${name}.marks[${row}][${i}] ${markProblem(rowMarks[i], numMarks)}`);
      gaps[at] = rowGaps[i];
      marks[at] = rowMarks[i];
    }
  }
  return { gaps, marks };
}
