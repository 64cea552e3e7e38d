import { type Arrays, ndarray } from "../../data/arrays.ts";
import type { Events } from "../../metrics/events/forecast.ts";
import { InputError } from "../../system/errors.ts";

/** A sequence's first gap is 0, so its times are the running sum of its gaps. */
export type Sequence = Events;

/** A case: the pool that a program learns from, and the sequences that it forecasts. */
export interface Split {
  numMarks: number;
  context: Sequence[];
  targets: Sequence[];
}

/** An open file of sequences. Each is checked when it is read, so those that a task leaves out cost nothing. */
export interface SequenceFile {
  file: string;
  numMarks: number;
  lengths: number[];
  notes?: string[];
  /** The first `length` events of one sequence. */
  read(index: number, length: number): Sequence;
}

/** Programs get sequences padded to one length, and no such array may be larger. */
const MOST_CELLS = 50_000_000;

/** Sequences `from` up to `to` of a file, each cut to `limit` events. */
export function readRange(
  { file, lengths, read }: SequenceFile,
  from: number,
  to: number,
  limit = Infinity,
): Sequence[] {
  const kept = lengths.slice(from, to).map((length) => Math.min(length, limit));
  const longest = kept.reduce((a, b) => Math.max(a, b), 0);
  if (kept.length * longest > MOST_CELLS) {
    throw new InputError(
      `${file}: ${kept.length} sequences padded to ${longest} events are over the limit of ${MOST_CELLS} cells; set "limit" in the protocol`,
    );
  }
  return kept.map((length, at) => read(from + at, length));
}

export function lengthsOf(sequences: Sequence[]): Int32Array {
  return Int32Array.from(sequences, ({ gaps }) => gaps.length);
}

export function sliceEvents({ gaps, marks }: Events, from: number, to?: number): Events {
  return { gaps: gaps.subarray(from, to), marks: marks.subarray(from, to) };
}

export function timesOf(gaps: Float64Array): Float64Array {
  const times = gaps.slice();
  for (let i = 1; i < times.length; i++) times[i] += times[i - 1];
  return times;
}

/** The sequences end to end. */
export function joined(sequences: Sequence[]): Events {
  const gaps = new Float64Array(lengthsOf(sequences).reduce((a, b) => a + b, 0));
  const marks = new Int32Array(gaps.length);
  let at = 0;
  for (const sequence of sequences) {
    gaps.set(sequence.gaps, at);
    marks.set(sequence.marks, at);
    at += sequence.gaps.length;
  }
  return { gaps, marks };
}

/** The reverse of `joined`, sharing its memory. */
export function parted(events: Events, lengths: ArrayLike<number>): Sequence[] {
  let to = 0;
  return Array.from(lengths, (length) => {
    to += length;
    return sliceEvents(events, to - length, to);
  });
}

export function toArrays(split: Split): Arrays {
  const arrays: Arrays = { numMarks: ndarray(Int32Array.of(split.numMarks)) };
  for (const part of ["context", "targets"] as const) {
    const { gaps, marks } = joined(split[part]);
    arrays[`${part}Gaps`] = ndarray(gaps);
    arrays[`${part}Marks`] = ndarray(marks);
    arrays[`${part}Lengths`] = ndarray(lengthsOf(split[part]));
  }
  return arrays;
}

export function toSplit(arrays: Arrays): Split {
  const [context, targets] = ["context", "targets"].map((part) => {
    const events = { gaps: arrays[`${part}Gaps`].data, marks: arrays[`${part}Marks`].data } as Events;
    return parted(events, arrays[`${part}Lengths`].data);
  });
  return { numMarks: arrays.numMarks.data[0], context, targets };
}
