import { utcFormat, utcParse } from "d3-time-format";
import { InputError } from "../system/errors.ts";
import { NumberReader, type NumberStyle, settleMarks } from "./cells.ts";
import { type Reading, setting } from "./reading.ts";

export interface Times {
  /** Numbers as they are; dates and clock times as seconds since `origin`, in UTC unless they name a zone. */
  values: Float64Array;
  dates: boolean;
  /** In seconds since 1970. It is 0 unless the times are finer than a float64 can hold that far from it. */
  origin: number;
  /** Clock times without a date. */
  clock?: boolean;
  zoned?: boolean;
}

type Place = (row: number) => string;
/** With `forOrder`, any reading of day and month will do under which the rows are in order. */
export type TimeStyle = NumberStyle & Pick<Reading, "dates"> & { forOrder?: boolean };

// Libraries stop at milliseconds, so the clock is read here, and the calendar by d3.
const CLOCK =
  /(?:^|T|,? +)(\d\d?)(?::(\d\d)(?::(\d\d(?:[.,]\d+)?))?|(?<= \d\d?)\.(\d\d)(?:\.(\d\d))?)\s?([ap]m)? ?(Z|UTC|GMT)? ?(?:([-+])(\d\d):?(\d\d)?)?$/i;
const COMPACT = /^(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])$/;
const PLAIN_FORMATS = ["%Y %m %d", "%Y%m%d", "%Y %m", "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %Y"];
const ORDERS: Record<string, string[]> = {
  "day-first": [...PLAIN_FORMATS, "%d %m %Y", "%d %m %y"],
  "month-first": [...PLAIN_FORMATS, "%m %d %Y", "%m %d %y"],
};

/** Words and numbers with one space between them, a month's name cut to three letters, and no weekday. */
function plainDate(text: string): string {
  const words =
    text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b/gi, "").match(/\d+|\p{L}+/gu) ?? [];
  return words.map((word) => (/\d/.test(word) ? word : word.slice(0, 3))).join(" ");
}

/** Seconds since 1970, or NaN. d3 rolls 30 February over into March, so a date must also print as it was written. */
function parserOf(format: string): (text: string) => number {
  const [parse, print] = [utcParse(format), utcFormat(format)];
  const numbersIn = (text: string) => text.match(/\d+/g)?.map(Number).join();
  return (text) => {
    const date = parse(text);
    return date && date.getUTCFullYear() >= 1000 && numbersIn(print(date)) === numbersIn(text)
      ? +date / 1000
      : Number.NaN;
  };
}

/** Reads the part of a cell before its clock time, under an order of day and month or the user's own format. */
function calendarOf(dates: string): (text: string) => number {
  const parsers = (ORDERS[dates] ?? [dates]).map(parserOf);
  return (text) => {
    const days = /^(?:(\d+) days?)?$/.exec(text);
    if (days) return 86_400 * Number(days[1] ?? 0);
    const plain = dates in ORDERS ? plainDate(text) : text;
    return parsers.reduce((seconds, parse) => (Number.isNaN(seconds) ? parse(plain) : seconds), Number.NaN);
  };
}

function clockSeconds(clock: RegExpExecArray): number {
  const [hours, minutes, half] = [+clock[1], +(clock[2] ?? clock[4]), clock[6]];
  const written = clock[3] ?? clock[5] ?? "0";
  const seconds = +(written.length > 2 ? written.replace(",", ".") : written);
  if (hours > (half ? 12 : 24) || minutes > 59 || seconds >= 61) return Number.NaN;
  const hour = half ? (hours % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : hours;
  const zone = clock[8] ? (clock[8] === "-" ? -1 : 1) * (60 * +clock[9] + +(clock[10] ?? 0)) : 0;
  return 3600 * hour + 60 * (minutes - zone) + seconds;
}

/** Each cell's clock time, and its date as a position among the column's distinct ones. */
function splitCells(cells: string[], { dates = "" }: TimeStyle) {
  const days = new Map<string, number>();
  const [dayOf, clocks] = [new Int32Array(cells.length), new Float64Array(cells.length)];
  const ownClock = /%[HIs]/.test(dates);
  let [last, day, fine] = ["\0", -1, false];
  const zoned: number[] = [-1, -1];
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    const clock = ownClock || cell.length > 80 ? null : CLOCK.exec(cell);
    if (clock?.index !== last.length || !cell.startsWith(last)) {
      last = cell.slice(0, clock?.index ?? 80);
      day = days.get(last) ?? days.set(last, days.size).size - 1;
    }
    dayOf[row] = day;
    if (!clock) continue;
    clocks[row] = clockSeconds(clock);
    zoned[clock[7] || clock[8] ? 1 : 0] = row;
    fine ||= clock[3]?.length > 9 && +clock[3].slice(9) > 0;
  }
  return { days: [...days.keys()], dayOf, clocks, fine, zoned };
}

/**
 * Reads a column of times: numbers, or dates as people spell them. Whether 01/02/2024 is in January is
 * settled by `style.dates` or else by the other rows; where neither says, the column is refused.
 *
 * @example readTimes(["1970-01-02", "3 Jan 1970 00:01"], String).values // [86400, 172860]
 */
export function readTimes(cells: string[], place: Place, style: TimeStyle = {}): Times {
  const empty = cells.indexOf("");
  if (empty >= 0) throw new InputError(`${place(empty)}  the time is missing`);
  const dated = style.dates?.includes("%") || cells.every((cell) => COMPACT.test(cell));
  if (cells.length === 0 || (!dated && new NumberReader().read(cells[0], 0) !== undefined))
    return readNumbers(cells, place, style);
  const { days, dayOf, clocks, fine, zoned } = splitCells(cells, style);
  const shortYears = days.every((day) => /^\d\d-\d\d-\d\d$/.test(day));
  const choices = style.dates ? [style.dates] : [...Object.keys(ORDERS), ...(shortYears ? ["%y-%m-%d"] : [])];
  const calendars = choices.map((choice) => days.map(calendarOf(choice)));
  const readings = calendars
    .filter((calendar, at) => at === 0 || calendar.some((seconds, day) => seconds !== calendars[0][day]))
    .map((calendar) => {
      const origin = fine ? calendar[0] : 0;
      const values = clocks.map((clock, row) => calendar[dayOf[row]] - origin + clock);
      return { values, origin, failure: values.findIndex(Number.isNaN) };
    });
  const valid = readings.filter(({ failure }) => failure < 0);
  if (valid.length === 0) {
    const row = Math.max(...readings.map(({ failure }) => failure));
    throw new InputError(
      `${place(row)}  ${JSON.stringify(cells[row].slice(0, 60))} is not a time, or not spelt like the rows above; write a number or a date such as 2024-01-31 13:00, or give the format, as in ${setting("dates", "%d.%m.%Y")}`,
    );
  }
  if (Math.min(...zoned) >= 0 && !style.forOrder)
    throw new InputError(
      `${place(zoned[0])}  this time names no zone, unlike the one at ${place(zoned[1])}; give all of them one, or none`,
    );
  const inOrder = style.forOrder && valid.find(({ values }) => values.every((time, row) => !(time < values[row - 1])));
  const { values, origin } = inOrder || valid[0];
  const open =
    inOrder || valid.length < 2 ? -1 : values.findIndex((time, row) => valid.some((each) => each.values[row] !== time));
  if (open >= 0) {
    throw new InputError(
      `${place(open)}  "${cells[open]}" could have its day or its month first${shortYears ? ", or its year" : ""}; set ${setting("dates", "day-first")} or "dates: month-first"${shortYears ? ' or "dates: %y-%m-%d"' : ""}`,
    );
  }
  return { values, dates: true, origin, clock: days.join() === "", zoned: zoned[1] >= 0 };
}

function readNumbers(cells: string[], place: Place, style: NumberStyle): Times {
  const reader = new NumberReader(style);
  const values = new Float64Array(cells.length);
  // Nanoseconds since 1970 have more digits than a float64 holds, so they are counted from the first.
  const first = cells.length > 0 && cells.every((cell) => /^\d{17,19}$/.test(cell)) ? BigInt(cells[0]) : undefined;
  for (let row = 0; row < cells.length; row++) {
    values[row] = first === undefined ? (reader.read(cells[row], row) as number) : Number(BigInt(cells[row]) - first);
    if (!Number.isFinite(values[row]))
      throw new InputError(`${place(row)}  the time ${JSON.stringify(cells[row].slice(0, 60))} is not a finite number`);
  }
  settleMarks([reader], place);
  return { values, dates: false, origin: Number(first ?? 0) };
}

/** Times that the user gave beside a column, such as the ends of windows, on that column's scale. */
export function timesLike(column: Times, cells: string[], place: Place, dates?: string): Float64Array {
  const iso = cells.every((cell) => /^\d{4}-/.test(cell));
  const given = readTimes(cells, place, { decimal: "point", dates: iso ? undefined : dates });
  if (given.dates === column.dates) return given.values.map((time) => given.origin - column.origin + time);
  throw new InputError(
    `${place(0)}  the series' times are ${column.dates ? "dates" : "numbers"}, unlike these; "time" names their column`,
  );
}
