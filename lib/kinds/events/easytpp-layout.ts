import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { readBytes, stemOf } from "../../data/find/files.ts";
import { gapProblem, isGap, isMark, MOST_MARKS, markProblem, shownValue } from "../../metrics/events/forecast.ts";
import { InputError } from "../../system/errors.ts";
import type { Sequence, SequenceFile } from "./sequences.ts";
import type { Reading } from "./spec.ts";

const [TIME, GAP, MARK] = ["time_since_start", "time_since_last_event", "type_event"];
const SPLITS = ["train", "dev", "test"];

type Fields = Record<string, unknown> | null | undefined;

/** EasyTPP's JSON: a list with an object a sequence, which has a list for each field. */
export function fromJson(file: string, json: unknown, reading: Reading): SequenceFile {
  const rows = json as Fields[];
  if (!Array.isArray(rows) || rows.length === 0)
    throw new InputError(`${file}: expected a list with one object a sequence, as EasyTPP writes`);
  const numMarks = markCount(file, rows[0]?.dim_process, reading);
  const lengths = rows.map((row, index) => {
    const place = `${file}: sequence ${index}`;
    const marks = row?.[MARK];
    if (!row || !Array.isArray(marks)) throw new InputError(`${place} has no list "${MARK}"`);
    for (const key of [TIME, GAP, "seq_len"].filter((each) => row[each] !== undefined)) {
      const length = Array.isArray(row[key]) ? row[key].length : row[key];
      if (length !== marks.length)
        throw new InputError(
          `${place} is ragged: "${MARK}" has ${marks.length} events, "${key}" ${shownValue(length)}`,
        );
    }
    if ((row.dim_process ?? numMarks) !== numMarks)
      throw new InputError(`${place} has dim_process ${shownValue(row.dim_process)}, and the first has ${numMarks}`);
    return marks.length;
  });
  const field = (index: number, key: string, event: number) => (rows[index]?.[key] as unknown[] | undefined)?.[event];
  return { file, numMarks, lengths, read: reader(file, numMarks, reading, field) };
}

/** The original pickles: a dict with `dim_process` and, under the split's name, a list of lists of events. */
export async function openPickle(source: DataFile, reading: Reading, split?: string): Promise<SequenceFile> {
  const file = shownFile(source);
  const top = (await import("../../data/formats/pickle.ts")).parsePickle(file, await readBytes(source)) as Fields;
  const filled = SPLITS.filter((name) => Array.isArray(top?.[name]) && top[name].length > 0);
  const key = filled.length === 1 ? filled[0] : [split, stemOf(source)].find((name) => filled.includes(name as string));
  if (!top || !key)
    throw new InputError(`${file}: expected a dict with its sequences under one of the keys ${SPLITS.join(", ")}`);
  const numMarks = markCount(file, top.dim_process, reading);
  const rows = top[key] as Fields[][];
  const lengths = rows.map((row, index) => {
    if (Array.isArray(row)) return row.length;
    throw new InputError(`${file}: sequence ${index} is not a list of events`);
  });
  return {
    file,
    numMarks,
    lengths,
    read: reader(file, numMarks, reading, (index, name, at) => rows[index][at]?.[name]),
  };
}

function markCount(file: string, stored: unknown, { marks }: Reading): number {
  const declared = Array.isArray(marks) ? marks.length : marks;
  const count = stored ?? declared;
  if (typeof count !== "number" || !isMark(count - 1, MOST_MARKS)) {
    throw new InputError(
      `${file}: dim_process is ${shownValue(stored)}; it must be the number of marks, from 1 to ${MOST_MARKS}`,
    );
  }
  if (count !== (declared ?? count))
    throw new InputError(`${file}: dim_process is ${count}, and the task declares ${declared} marks`);
  return count;
}

type Field = (sequence: number, key: string, event: number) => unknown;

function reader(file: string, numMarks: number, reading: Reading, field: Field): SequenceFile["read"] {
  return (index, length): Sequence => {
    const sequence = { gaps: new Float64Array(length), marks: new Int32Array(length) };
    const stored = reading.gaps === "stored";
    const timed = !stored || (length > 0 && field(index, TIME, 0) !== undefined);
    const refusal = (at: number, problem: string) =>
      new InputError(`${file}: sequence ${index}, event ${at}: ${problem}`);
    for (let at = 0, last = 0; at < length; at++) {
      const time = timed ? (field(index, TIME, at) as number) : 0;
      if (!Number.isFinite(time)) throw refusal(at, `"${TIME}" is ${shownValue(time)}`);
      if (at > 0 && time < last) throw refusal(at, `"${TIME}" goes back from ${last} to ${time}; sort the events`);
      const gap = at === 0 ? 0 : stored ? field(index, GAP, at) : time - last;
      if (gap === undefined) throw refusal(at, `"${GAP}" is missing; to use "${TIME}", set "gaps: timestamps"`);
      if (!isGap(gap)) throw refusal(at, `"${GAP}" ${gapProblem(gap)}`);
      const mark = field(index, MARK, at);
      if (!isMark(mark, numMarks)) throw refusal(at, `"${MARK}" ${markProblem(mark, numMarks)}`);
      // Adding 0 turns −0 into 0, which has other bytes and so another digest.
      sequence.gaps[at] = gap + 0;
      sequence.marks[at] = mark;
      last = time;
    }
    return sequence;
  };
}
