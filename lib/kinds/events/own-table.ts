import { NumberReader } from "../../data/cells.ts";
import type { Table } from "../../data/formats/columns.ts";
import { sortedByTime } from "../../data/order.ts";
import { setting } from "../../data/reading.ts";
import { type Roles, readRoles, rowsByGroup, SEQUENCE_NAMES, TIME_NAMES } from "../../data/roles.ts";
import type { Times } from "../../data/times.ts";
import { gapProblem, isGap, isMark, MOST_MARKS, markProblem } from "../../metrics/events/forecast.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { likenessOf, naturalOrder } from "../../system/names.ts";
import type { Sequence, SequenceFile } from "./sequences.ts";
import type { Reading } from "./spec.ts";

const ROLES = {
  texts: { sequence: SEQUENCE_NAMES, mark: ["mark", "type", "type_event", "event_type", "event"] },
  time: ["time", "timestamp", "time_since_start", ...TIME_NAMES, "t"],
  naming: (role: string) => `"columns: { ${role}: NAME }" (--column ${role}=NAME)`,
};
export const SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };

export interface EventTable extends SequenceFile {
  roles: Roles<never, "sequence" | "mark">;
  /** The rows of each sequence. */
  rows: number[][];
  /** Of the marks, unless each is its number. */
  names?: string[];
}

/** Names are compared exactly, since ids may differ in case alone. Two that look like one misspelt are pointed out. */
function lookalikes(names: Iterable<string>, placeOf: (name: string) => string, noun: string): string[] {
  const seen = new Map<string, string>();
  for (const name of names) {
    const other = seen.get(likenessOf(name));
    if (other) return [`${placeOf(name)}  "${name}" and "${other}" are read as two ${noun}`];
    seen.set(likenessOf(name), name);
  }
  return [];
}

/**
 * A table with a row an event: its sequence, time and mark. Sequences may be interleaved, as in a log.
 * One that is only to be continued has no scores that depend on its marks and its unit, so it need declare neither.
 */
export async function readEventTable(
  table: Table,
  reading: Omit<Reading, "gaps">,
  toContinue = false,
): Promise<EventTable> {
  const { file } = table;
  if (reading.marks === undefined && !toContinue)
    throw new InputError(`${file}: a table does not say how many marks there are; set "marks" on the dataset`);
  const roles = await readRoles(table, {
    ...ROLES,
    own: reading.columns,
    ...(toContinue && { optional: ["sequence"], copy: "roles" }),
  });
  const { texts, place, timeAt = String } = roles;
  const { values: times, dates } = roles.time as Times;
  const {
    unit,
    marks = [...new Set([...new Set(texts.mark)].map((name) => name.normalize()))].filter(Boolean).sort(naturalOrder),
  } = reading;
  if (dates && !unit && !toContinue)
    throw new InputError(
      `${file}: the times are dates, and OTD depends on their unit; set "unit" on the dataset to ${Object.keys(SECONDS).join(", ")}`,
    );
  // The other kinds refuse the repeated times that such a table has, but events may share a time.
  const clock = table.names.find(
    (name, at) => /hour|time|clock/i.test(name) && !Object.values(roles.columns).flat().includes(at),
  );
  if (clock && dates && !reading.columns?.time && times.every((time) => time % SECONDS.days === 0)) {
    throw new InputError(
      `${file}: the times are whole days, and "${clock}" may hold the time of day; set "columns: { time: [DATE, ${clock}] }" (--time twice) to join the two, or name the dates alone`,
    );
  }
  if (unit && !dates) throw new InputError(`${file}: the times are numbers, which are never rescaled; remove "unit"`);
  const names = Array.isArray(marks) ? marks : undefined;
  const numMarks = names?.length ?? (marks as number);
  if (numMarks > MOST_MARKS)
    throw new InputError(`${file}: ${numMarks} different marks are over the limit of ${MOST_MARKS}`);
  const numberOf = new Map(names?.map((name, at) => [name.normalize(), at]));
  const rows = rowsByGroup(roles, texts.sequence, "sequence");
  if (reading.order) for (const own of rows) sortedByTime(own, times);
  const reader = new NumberReader();

  function markAt(row: number): number {
    const cell = texts.mark[row];
    const value = names ? (numberOf.get(cell) ?? numberOf.get(cell.normalize())) : reader.read(cell, row);
    if (isMark(value, numMarks)) return value;
    const problem = !cell
      ? "the mark is missing"
      : names
        ? unknownName("mark", cell, names)
        : `the mark ${markProblem(value ?? cell, numMarks)}`;
    throw new InputError(`${place(row)}  ${problem}`);
  }

  function gapAt(row: number, before = row): number {
    const gap = (times[row] - times[before]) / SECONDS[unit ?? "seconds"];
    if (isGap(gap)) return gap;
    const problem =
      gap < 0
        ? `the time goes back from ${timeAt(before)} to ${timeAt(row)}${texts.sequence ? ` in sequence "${texts.sequence[row]}"` : ""}; set ${setting("order", "sort")} to sort each sequence`
        : `the gap ${gapProblem(gap)}`;
    throw new InputError(`${place(row)}  ${problem}`);
  }

  function read(index: number, length: number): Sequence {
    const [own, sequence] = [rows[index], { gaps: new Float64Array(length), marks: new Int32Array(length) }];
    for (let at = 0; at < length; at++) {
      sequence.gaps[at] = gapAt(own[at], own[at - 1]);
      sequence.marks[at] = markAt(own[at]);
    }
    return sequence;
  }

  const placeIn = (cells: string[]) => (name: string) =>
    place(cells.findIndex((cell) => cell.normalize() === name.normalize()));
  const [slip] = lookalikes(reading.marks ? [] : (names ?? []), placeIn(texts.mark), "marks");
  if (slip) throw new InputError(`${slip}; spell them alike, or list them all with --marks`);
  const ids = texts.sequence ? rows.map(([row]) => texts.sequence[row]) : [];
  const notes = [...roles.notes, ...lookalikes(ids, placeIn(texts.sequence), "sequences")];
  return { file, numMarks, lengths: rows.map(({ length }) => length), notes, read, roles, rows, names };
}
