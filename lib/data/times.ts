import { InputError } from "../system/errors.ts";
import { NumberReader } from "./cells.ts";

/** How to read a date such as 01/02/2024. */
export const DATE_ORDERS = ["day-first", "month-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export interface Times {
  /** Numbers as they are; dates and clock times as seconds since 1970, in UTC unless they name a zone. */
  values: Float64Array;
  dates: boolean;
}

type Place = (row: number) => string;

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /i;
const CLOCK =
  /(?:^|T|,? )(\d\d?)(?::(\d\d)(?::(\d\d(?:[.,]\d+)?))?|(?<= \d\d?)\.(\d\d)(?:\.(\d\d))?) ?([ap]m)? ?(?:Z|UTC|GMT)? ?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const COMPACT = /^((?:19|20)\d\d)(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
const YEAR_FIRST = /^(\d{4})[-/.](\d\d?)(?:[-/.](\d\d?))?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const ORDER_MATTERS = /^\D*\d\d?[-/.]/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)$/i;
const NAME_THEN_DAY = /^([a-z]{3,9})\.?[-/ ](?:(\d\d?)(?:st|nd|rd|th)?,?[-/ ])?(\d{4})$/i;

/**
 * Reads a column of times: numbers, or dates as people spell them. Whether 01/02/2024 is in January is
 * settled by `order` or else by the other rows; where neither says, the column is refused.
 *
 * @example readTimes(["1970-01-02", "3 Jan 1970 00:01"], String).values // [86400, 172860]
 */
export function readTimes(cells: string[], place: Place, order?: DateOrder): Times {
  const empty = cells.indexOf("");
  if (empty >= 0) throw new InputError(`${place(empty)}  the time is missing`);
  const compact = cells.every((cell) => COMPACT.test(cell));
  if (!compact && (cells.length === 0 || new NumberReader().read(cells[0], 1) !== undefined))
    return { values: readNumbers(cells, place), dates: false };
  const orders = order ? [order] : cells.some((cell) => ORDER_MATTERS.test(cell)) ? DATE_ORDERS : [DATE_ORDERS[0]];
  const readings = orders.map((each) => Float64Array.from(cells, (cell) => secondsOf(cell, each)));
  const failures = readings.map((reading) => reading.findIndex(Number.isNaN));
  const [values, other] = readings.filter((_, at) => failures[at] < 0);
  if (!values) {
    const row = Math.max(...failures);
    throw new InputError(
      `${place(row)}  ${JSON.stringify(cells[row].slice(0, 60))} is not a time, or not spelt like the rows above; write a number, or a date such as 2024-01-31 13:00`,
    );
  }
  const open = other ? values.findIndex((value, row) => value !== other[row]) : -1;
  if (open >= 0) {
    throw new InputError(
      `${place(open)}  "${cells[open]}" could have its day or its month first; write dates as 2024-01-31, or set "dates: day-first" or "dates: month-first" on the dataset`,
    );
  }
  return { values, dates: true };
}

function readNumbers(cells: string[], place: Place): Float64Array {
  const reader = new NumberReader();
  const lineOf = (row: number) => Number(/\d+$/.exec(place(row))?.[0] ?? row + 1);
  const values = Float64Array.from(cells, (cell, row) => {
    const value = reader.read(cell, lineOf(row));
    if (Number.isFinite(value)) return value as number;
    throw new InputError(`${place(row)}  the time ${JSON.stringify(cell.slice(0, 60))} is not a finite number`);
  });
  if (cells.length > 0) reader.finish(place(0).replace(/(:|, row )\d+$/, ""));
  return values;
}

/** NaN if the cell is no date. A clock time alone lies on the first day of 1970. */
function secondsOf(cell: string, order: DateOrder): number {
  if (cell.length > 80) return Number.NaN;
  const text = cell.replace(/\s+/g, " ").replace(WEEKDAY, "");
  const clock = CLOCK.exec(text);
  const date = text.slice(0, clock?.index);
  return (clock && date === "" ? 0 : dateSeconds(date, order)) + (clock ? clockSeconds(clock) : 0);
}

function clockSeconds(clock: RegExpExecArray): number {
  const [, hours, , , , , half, sign, zoneHours = 0, zoneMinutes = 0] = clock;
  const minutes = Number(clock[2] ?? clock[4]);
  const seconds = Number((clock[3] ?? clock[5] ?? "0").replace(",", "."));
  if (+hours > (half ? 12 : 24) || minutes > 59 || seconds >= 61) return Number.NaN;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : +hours;
  const zone = (sign === "-" ? -1 : 1) * (60 * +zoneHours + +zoneMinutes);
  return 3600 * hour + 60 * (minutes - zone) + seconds;
}

function dateSeconds(text: string, order: DateOrder): number {
  const parts = dateParts(text, order);
  if (!parts) return Number.NaN;
  const [year, month, day] = parts.map(Number);
  // Two-digit years follow POSIX: 69 is 1969, and 68 is 2068.
  const date = new Date(Date.UTC(year >= 100 ? year : year + (year < 69 ? 2000 : 1900), month - 1, day));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() / 1000 : Number.NaN;
}

/** Year, month and day. */
function dateParts(text: string, order: DateOrder): (string | number)[] | undefined {
  const monthOf = (name: string) => MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
  let match = YEAR_FIRST.exec(text) ?? COMPACT.exec(text);
  if (match) return [match[1], match[2], match[3] ?? 1];
  match = YEAR_LAST.exec(text);
  if (match) return order === "day-first" ? [match[4], match[3], match[1]] : [match[4], match[1], match[3]];
  match = DAY_THEN_NAME.exec(text);
  if (match) return [match[3], monthOf(match[2]), match[1]];
  match = NAME_THEN_DAY.exec(text);
  return match ? [match[3], monthOf(match[1]), match[2] ?? 1] : undefined;
}
