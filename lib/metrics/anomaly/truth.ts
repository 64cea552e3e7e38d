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
  for (let i = 0; i < labels.length; i++) {
    if (labels[i] === 0) continue;
    if (labels[i] !== 1) throw notALabel(i, labels[i], name);
    const start = i;
    while (i + 1 < labels.length && labels[i + 1] === 1) i++;
    starts.push(start);
    ends.push(i);
    anomalous += i - start + 1;
  }
  return { labels, starts: new Int32Array(starts), ends: new Int32Array(ends), anomalous };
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
