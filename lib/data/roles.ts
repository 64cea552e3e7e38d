// The one way in which a kind reads a table: it asks for columns by what they hold.
import { abridge, InputError, ifBadInput, unknownName } from "../system/errors.ts";
import { rowsByName } from "../system/group.ts";
import { NotANumber } from "./cells.ts";
import type { Column, Columns, Table } from "./formats/columns.ts";
import { nanosOf } from "./formats/instants.ts";
import { dataColumns, findColumn, needColumn, plainName } from "./table.ts";
import type { Times } from "./times.ts";

export const TIME_NAMES = ["timestamp", "datetime", "time", "date"];
export const SEQUENCE_NAMES = ["sequence", "sequence_id", "seq", "seq_id", "seq_idx", "id"];

const TIME_OF_DAY = /^\d\d?(:\d\d|\.\d\d\.\d\d$)/;
const MIDNIGHT = /[ T]00:00(:00(\.0+)?)?Z?$/;
const UNREAD = 'If the rows are in order as they stand, "order: rows" (--order rows) leaves the times unread.';

/** Each role comes with its usual names, the likeliest first. */
export interface Request<Numbers extends string, Texts extends string> {
  numbers?: Record<Numbers, string[]>;
  texts?: Record<Texts, string[]>;
  time?: string[];
  /** Roles that the table may lack. */
  optional?: string[];
  /** The user's own names, by role. The time may have two: a date and a clock time. */
  own?: Record<string, string | string[] | undefined>;
  /** How the user names a role's column, for a message. */
  naming?(role: string): string;
  /** Columns of measurements, which may have gaps: `only` these, or all without a role or `ignore`. */
  values?: { only?: string[]; ignore?: string[]; check?(columns: number[]): void; skipText?: boolean };
  /** The times only put the rows in order, or are not even parsed. */
  times?: "order" | "unread";
  /** Which columns will be written out again. */
  copy?: "roles" | "all";
}

export interface Roles<Numbers extends string, Texts extends string>
  extends Pick<Columns, "rows" | "emptyRows" | "decimal" | "place" | "filledText"> {
  file: string;
  /** An optional role that the table lacks is undefined. */
  numbers: Record<Numbers, Float64Array>;
  texts: Record<Texts, string[]>;
  time?: Times;
  /** A row's time as the file spells it. */
  timeAt?(row: number): string;
  values: { name: string; at: number; cells: Float64Array }[];
  /** The positions of each role's columns. Only the time can have two. */
  columns: Record<string, number[]>;
  notes: string[];
  /** By position. */
  copies: Map<number, Column>;
}

function findRoles(table: Table, request: Request<string, string>): Record<string, number[]> {
  const { own = {}, optional = [], values, naming = (role) => `--column ${role}=NAME` } = request;
  const usual: Record<string, string[]> = {
    ...request.texts,
    ...request.numbers,
    ...(request.time && { time: request.time }),
  };
  const stranger = Object.keys(own).find((role) => own[role] !== undefined && !Object.hasOwn(usual, role));
  if (stranger) throw new InputError(`--column: ${unknownName("role", stranger, Object.keys(usual))}`);
  const found = Object.entries(usual).map(([role, names]) => {
    const given = own[role];
    if (given !== undefined) return [role, [given].flat().map((name) => needColumn(table, name))];
    const at = findColumn(table, ...names) ?? (role === "time" ? datedIndex(table) : undefined);
    const isValue =
      role === "time" &&
      at !== undefined &&
      optional.includes(role) &&
      values?.only?.some((name) => findColumn(table, name) === at);
    if (at !== undefined && !isValue) return [role, [at]];
    if (optional.includes(role)) return [role, []];
    throw new InputError(
      `${table.file}: no ${names[0] === "timestamp" ? role : names[0]} column among ${abridge(table.names)}; name it with ${naming(role)}, or give the line of the names as "header" (--header)`,
    );
  });
  return Object.fromEntries(found);
}

/** Dates under any name in the first column, or in an index. */
function datedIndex(table: Table): number | undefined {
  const data = dataColumns(table);
  return [...table.names.keys()].find((at) => (at === 0 || !data.includes(at)) && table.isDated(at));
}

function findValues(
  table: Table,
  { only, ignore = [], check }: NonNullable<Request<string, string>["values"]>,
  taken: number[],
): number[] {
  const out = new Set([...taken, ...ignore.map((name) => needColumn(table, name))]);
  const found = only?.map((name) => needColumn(table, name)) ?? dataColumns(table).filter((at) => !out.has(at));
  const twice = only && found.find((column, at) => taken.includes(column) || found.indexOf(column) < at);
  check?.(found);
  if (twice !== undefined)
    throw new InputError(`${table.file}: the dataset uses the column "${table.names[twice]}" twice`);
  if (found.length === 0) throw new InputError(`${table.file}: no column of values among ${abridge(table.names)}`);
  return found;
}

/** Reads a table's columns by role, in one pass. It refuses a table without rows, and an infinite value. */
export async function readRoles<Numbers extends string = never, Texts extends string = never>(
  table: Table,
  request: Request<Numbers, Texts>,
): Promise<Roles<Numbers, Texts>> {
  const { file, names } = table;
  const columns = findRoles(table, request);
  const { time: timeColumns = [] } = request.time ? columns : {};
  const date =
    timeColumns.length === 1 && !["date", "datetime"].includes(plainName(names[timeColumns[0]]))
      ? findColumn(table, "date")
      : undefined;
  // A date beside a time is read too, since the time may be no more than that of the day.
  const beside =
    date !== undefined && !request.values?.only?.some((name) => findColumn(table, name) === date) ? [date] : [];
  const timeRead = [...beside, ...timeColumns];
  const [numberRoles, textRoles] = [request.numbers, request.texts].map((roles) =>
    Object.keys(roles ?? {}).filter((role) => columns[role].length > 0),
  );
  const taken = [...Object.values(columns).flat(), ...beside];
  const valueColumns = request.values ? findValues(table, request.values, taken) : [];
  const gaps = request.copy === "all" && table.rewritten;
  const copied = gaps || !request.copy ? [] : request.copy === "all" ? [...names.keys()] : taken;
  const read = await table
    .read({
      numbers: [...numberRoles.flatMap((role) => columns[role]), ...valueColumns],
      texts: [...textRoles.flatMap((role) => columns[role]), ...timeRead],
      copies: copied,
      gaps,
      lenient: request.values?.skipText,
      keepEmpty: Boolean(request.copy && request.values) && timeRead.length === 0,
    })
    .catch((error) => {
      if (request.values && !request.values.only && error instanceof NotANumber)
        error.message += '; if the column holds no measurements, list the others under "values" (--values)';
      throw error;
    });
  const { rows, emptyRows, decimal, place, filledText } = read;
  if (rows === 0) throw new InputError(`${file}: no rows under the header`);
  const values = valueColumns
    .map((at, each) => ({ name: names[at], at, cells: read.numbers[numberRoles.length + each] }))
    .filter((_, each) => !read.words[numberRoles.length + each]);
  for (const { name, cells } of values) {
    const row = Math.max(cells.indexOf(Infinity), cells.indexOf(-Infinity));
    if (row >= 0) throw new InputError(`${place(row)}  "${name}" is infinite`);
  }
  const { time, cells } = await readTime(table, request, timeRead, read.texts.slice(textRoles.length), place);
  if (request.time) columns.time = timeRead.slice(timeRead.length - cells.length);
  const copies = new Map(copied.map((at, each) => [at, read.copies[each]]));
  const copy = cells.length === 1 ? copies.get(columns.time[0]) : undefined;
  if (time && copy && !copy.type) copies.set(columns.time[0], typedTimes(copy, time));
  return {
    ...{ copies, filledText, file, rows, emptyRows, decimal, place, values, columns, time },
    notes:
      time && isDayNumbers(time)
        ? ["the times look like a spreadsheet's day numbers, and were read as plain numbers"]
        : [],
    timeAt: cells.length > 0 ? (row) => cells.map((column) => column[row]).join(" ") : undefined,
    numbers: Object.fromEntries(numberRoles.map((role, at) => [role, read.numbers[at]])) as Record<
      Numbers,
      Float64Array
    >,
    texts: Object.fromEntries(textRoles.map((role, at) => [role, read.texts[at]])) as Record<Texts, string[]>,
  };
}

/** Times that were text, with their values for a format that has types. Those are made only if it asks. */
function typedTimes({ name, cells }: Column, { values, dates, origin, clock, zoned }: Times): Column {
  // Nanoseconds in 64 bits reach from 1678 to 2262.
  if (dates ? values.some((time) => Math.abs(origin + time) > 9.2e9) : origin !== 0) return { name, cells };
  return {
    ...{ name, cells, type: !dates ? "number" : clock ? "clock" : zoned ? "zoned" : "timestamp" },
    get stored() {
      return dates ? Array.from(values).map((time) => nanosOf(time, origin)) : values;
    },
  };
}

/** A date that lost its format: the days since 1900, here from 1982 to 2050. */
function isDayNumbers({ values, dates }: Times): boolean {
  return !dates && values.every((day) => day > 30_000 && day < 55_000);
}

/** The times of one column, or of a date and the time beside it. `cells` are those of the columns that gave them. */
async function readTime(
  { file, names, style }: Table,
  { own, times, naming }: Request<string, string>,
  columns: number[],
  given: string[][],
  place: Columns["place"],
): Promise<{ time?: Times; cells: string[][] }> {
  const joined = given.length > 1 && (Array.isArray(own?.time) || TIME_OF_DAY.test(given[1][0]));
  const cells = joined ? given : given.slice(-1);
  if (cells.length === 0 || times === "unread") return { cells };
  const written = joined
    ? given[0].map((day, row) => day && given[1][row] && `${day.replace(MIDNIGHT, "")} ${given[1][row]}`)
    : cells[0];
  const forOrder = times === "order";
  const time = await import("./times.ts")
    .then(({ readTimes }) => readTimes(written, place, { ...style, forOrder }))
    .catch(ifBadInput((error) => Promise.reject(forOrder ? new InputError(`${error.message}\n${UNREAD}`) : error)));
  if (given.length < 2 || time.dates || own?.time !== undefined || plainName(names[columns[1]]) !== "time")
    return { time, cells };
  throw new InputError(
    `${file}: "${names[columns[1]]}" holds numbers, which may or may not count from "${names[columns[0]]}"; write clock times such as 13:00, or choose one of the two columns with ${naming?.("time") ?? "--column time=NAME"}`,
  );
}

/** The rows of each sequence or path, in the order in which they first appear. Without names there is one. */
export function rowsByGroup(
  { rows, place }: Pick<Columns, "rows" | "place">,
  names: string[] | undefined,
  noun: string,
): number[][] {
  const unnamed = names?.indexOf("") ?? -1;
  if (unnamed >= 0) throw new InputError(`${place(unnamed)}  the ${noun} is missing; name it on every row`);
  return names ? [...rowsByName(names).values()] : [Array.from({ length: rows }, (_, row) => row)];
}
