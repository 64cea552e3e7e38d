import type { DataFile } from "../../data/find/data-file.ts";
import type { Columns } from "../../data/formats/columns.ts";
import { needColumn, openTable } from "../../data/table.ts";
import { readTimes } from "../../data/times.ts";
import { gapProblem, isGap, isMark, markProblem } from "../../metrics/events/forecast.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { rowsByName } from "../../system/group.ts";
import { likenessOf } from "../../system/names.ts";
import type { Sequence, SequenceFile } from "./sequences.ts";
import type { Reading } from "./spec.ts";

export const SEQUENCE_NAMES = ["sequence", "sequence_id", "seq", "seq_id", "seq_idx", "id"];
const TIME_NAMES = ["time", "timestamp", "time_since_start", "datetime", "date", "t"];
const MARK_NAMES = ["mark", "type", "type_event", "event_type", "event"];
const SECONDS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };

/** The rows of each sequence, in the order in which the sequences first appear. */
export function rowsBySequence(file: string, names: string[], place: Columns["place"]): number[][] {
  if (names.length === 0) throw new InputError(`${file}: no rows under the header`);
  const unnamed = names.indexOf("");
  if (unnamed >= 0) throw new InputError(`${place(unnamed)}  the sequence is missing; name it on every row`);
  return [...rowsByName(names).values()];
}

/** Names are compared exactly, since ids may differ in case alone. Two that look like one misspelt are pointed out. */
function lookalikes(firstRows: number[], names: string[], place: Columns["place"]): string[] {
  const seen = new Map<string, string>();
  for (const row of firstRows) {
    const plain = likenessOf(names[row]);
    if (seen.has(plain)) return [`${place(row)}  "${names[row]}" and "${seen.get(plain)}" are read as two sequences`];
    seen.set(plain, names[row]);
  }
  return [];
}

/** A table with a row an event: its sequence, time and mark. Sequences may be interleaved, as in a log. */
export async function openEventTable(source: DataFile, reading: Reading): Promise<SequenceFile> {
  const { marks, columns = {}, unit } = reading;
  const table = await openTable(source);
  const { file } = table;
  if (marks === undefined)
    throw new InputError(`${file}: a table does not say how many marks there are; set "marks" on the dataset`);
  const column = (own: string | undefined, usual: string[]) => needColumn(table, ...(own ? [own] : usual));
  const sequence = column(columns.sequence, SEQUENCE_NAMES);
  const time = column(columns.time, TIME_NAMES);
  const mark = column(columns.mark, MARK_NAMES);
  const named = Array.isArray(marks);
  const { numbers, texts, place } = await table.read(
    named ? { texts: [sequence, time, mark] } : { texts: [sequence, time], numbers: [mark] },
  );
  const [sequenceCells, timeCells, markCells] = texts;
  const numMarks = named ? marks.length : marks;
  const numberOf = new Map(named ? marks.map((name, at) => [name, at]) : []);
  const rows = rowsBySequence(file, sequenceCells, place);
  const { values: times, dates } = readTimes(timeCells, place, reading.dates);
  if (dates && !unit)
    throw new InputError(
      `${file}: the times are dates, and OTD depends on their unit; set "unit" on the dataset to ${Object.keys(SECONDS).join(", ")}`,
    );
  if (unit && !dates)
    throw new InputError(`${file}: the times are numbers, which are never rescaled; remove "unit" from the dataset`);

  function markAt(row: number): number {
    const value = named ? numberOf.get(markCells[row]) : numbers[0][row];
    if (isMark(value, numMarks)) return value;
    const problem = named ? unknownName("mark", markCells[row], marks) : `the mark ${markProblem(value, numMarks)}`;
    throw new InputError(`${place(row)}  ${problem}`);
  }

  function gapAt(row: number, before = row): number {
    const gap = (times[row] - times[before]) / SECONDS[unit ?? "seconds"];
    if (isGap(gap)) return gap;
    const problem =
      gap < 0
        ? `the time goes back from ${timeCells[before]} to ${timeCells[row]} in sequence "${sequenceCells[row]}"; sort each sequence by time`
        : `the gap ${gapProblem(gap)}`;
    throw new InputError(`${place(row)}  ${problem}`);
  }

  function read(index: number, length: number): Sequence {
    const own = rows[index].slice(0, length);
    return { gaps: Float64Array.from(own, (row, at) => gapAt(row, own[at - 1])), marks: Int32Array.from(own, markAt) };
  }

  const firstRows = rows.map(([row]) => row);
  const notes = lookalikes(firstRows, sequenceCells, place);
  return { file, numMarks, lengths: rows.map(({ length }) => length), notes, read };
}
