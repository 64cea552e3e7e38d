import { InputError } from "../../system/errors.ts";

/** Labels and their events: the maximal runs of ones, `starts[j]` to `ends[j]` inclusive. */
export interface Truth {
  labels: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
  /** How many points are anomalous. */
  anomalous: number;
}

/**
 * Finds the events in 0/1 labels. O(n).
 *
 * @example findEvents(Uint8Array.of(0, 1, 1, 0, 1)) // starts [1, 4], ends [2, 4]
 */
export function findEvents(labels: Uint8Array, name = "labels"): Truth {
  const starts: number[] = [];
  const ends: number[] = [];
  let anomalous = 0;
  const words = new DataView(labels.buffer, labels.byteOffset, labels.length);
  for (let i = nextNonzero(labels, words, 0); i < labels.length; i = nextNonzero(labels, words, i + 1)) {
    if (labels[i] !== 1) throw notALabel(i, labels[i], name);
    const start = i;
    while (i + 1 < labels.length && labels[i + 1] === 1) i++;
    starts.push(start);
    ends.push(i);
    anomalous += i - start + 1;
  }
  return { labels, starts: new Int32Array(starts), ends: new Int32Array(ends), anomalous };
}

/** Most labels are 0, and are passed eight at a time. */
function nextNonzero(labels: Uint8Array, words: DataView, from: number): number {
  let i = from;
  while (i + 8 <= labels.length && (words.getInt32(i, true) | words.getInt32(i + 4, true)) === 0) i += 8;
  while (i < labels.length && labels[i] === 0) i++;
  return i;
}

/** Text is quoted, so that "1" is told from 1. */
export const quoted = (value: unknown) => (typeof value === "string" ? JSON.stringify(value) : value);

export function notALabel(index: number, value: unknown, name = "labels"): InputError {
  return new InputError(`${name}[${index}] is ${quoted(value)}, not 0 or 1`);
}

/** Whether the labels hold both normal and anomalous points. */
export function hasBothClasses({ labels, anomalous }: Truth): boolean {
  return anomalous > 0 && anomalous < labels.length;
}
