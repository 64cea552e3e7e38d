import { InputError } from "../system/errors.ts";
import { setting } from "./reading.ts";
import type { Times } from "./times.ts";

export interface Order {
  /** The file's rows from earliest to latest, unless they already are. */
  rows?: Uint32Array;
  notes: string[];
}

/** A clock that is put back for winter repeats an hour, in a series whose rows are in order all the same. */
const CLOCK_CHANGE = { seconds: 3600, share: 0.01 };

export function sortedByTime<Rows extends number[] | Uint32Array>(rows: Rows, times: Float64Array): Rows {
  return rows.sort((a, b) => times[a] - times[b] || a - b) as Rows;
}

/**
 * Puts a series in time order where its times leave no doubt: distinct dates, or a file with its newest row first.
 * Anything else needs `order`. With `repeats`, a time may come twice, and a few such rows are only noted.
 */
export function timeOrder(
  { values: times, dates, clock }: Times,
  place: (row: number) => string,
  { order, repeats }: { order?: "sort" | "rows"; repeats: boolean },
): Order {
  let [first, stale, furthest] = [-1, 0, 0];
  for (let row = 1, latest = times[0]; row < times.length; latest = Math.max(latest, times[row++])) {
    if (times[row] > latest) continue;
    if (stale++ === 0) first = row;
    furthest = Math.max(furthest, latest - times[row]);
  }
  if (stale === 0 || (order === "rows" && repeats)) return { notes: [] };
  const rows = sortedByTime(
    new Uint32Array(times.length).map((_, row) => row),
    times,
  );
  const twin = rows.findIndex((row, at) => times[row] === times[rows[at - 1]]);
  const reversed = rows.every((row, at) => row === rows.length - 1 - at);
  if (twin < 0 ? order === "sort" || (!order && (reversed || (dates && !clock))) : order === "sort" && repeats)
    return { rows, notes: furthest > 0 ? ["the rows were not in time order, and were sorted"] : [] };
  if (
    repeats &&
    twin >= 0 &&
    stale <= CLOCK_CHANGE.share * times.length &&
    furthest <= (dates ? CLOCK_CHANGE.seconds : 0)
  )
    return { notes: [`rows that repeat an earlier time were kept where they stand: ${stale}`] };
  const fault =
    twin < 0
      ? `${place(first)}  the time is earlier than that of the row before; set ${setting("order", "sort")}`
      : `${place(rows[twin])}  the time repeats that at ${place(rows[twin - 1])}; remove repeated rows`;
  throw new InputError(
    repeats ? `${fault}, or set ${setting("order", "rows")} if the rows are in order as they stand` : fault,
  );
}

/** A column in that order. */
export function inOrder(column: Float64Array, rows?: Uint32Array): Float64Array {
  return rows ? new Float64Array(rows.length).map((_, at) => column[rows[at]]) : column;
}
