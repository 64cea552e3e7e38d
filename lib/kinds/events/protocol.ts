import { type Arrays, type NdArray, ndarray } from "../../data/arrays.ts";
import { tallyForecast } from "../../metrics/events/catalog.ts";
import { type Events, isMark, LATEST_TIME, longestOf } from "../../metrics/events/forecast.ts";
import { InputError } from "../../system/errors.ts";
import { type Call, InvalidOutput } from "../contract.ts";
import type { Comparison, Scored } from "../kind.ts";
import { padded, type Timed } from "./batch.ts";
import { joined, lengthsOf, type Sequence, sliceEvents, timesOf, toSplit } from "./sequences.ts";
import type { Protocol } from "./spec.ts";

/** A test sequence, parted into what a program starts from and what it has to predict. */
export interface Target {
  history: Sequence;
  future: Events;
}

/** The sequences that are long enough for the protocol. */
export function targetsOf(sequences: Sequence[], { horizon }: Protocol): Target[] {
  const hidden = horizon === "next" ? 1 : horizon;
  const targets = sequences
    .filter(({ gaps }) => gaps.length > hidden)
    .map((sequence) => {
      const known = horizon === "next" ? 1 : sequence.gaps.length - horizon;
      return { history: sliceEvents(sequence, 0, known), future: sliceEvents(sequence, known) };
    });
  if (targets.length > 0) return targets;
  throw new InputError(
    `a horizon of ${hidden} needs a sequence of ${hidden + 1} events, and the longest of a case's ${sequences.length} has ${longestOf(lengthsOf(sequences))}`,
  );
}

export function toPrediction(rows: Events[]): Arrays {
  const { gaps, marks } = joined(rows);
  return { gaps: ndarray(gaps), marks: ndarray(marks) };
}

export function fromPrediction({ gaps, marks }: Arrays): Events {
  return { gaps: gaps.data, marks: marks.data } as Events;
}

const timed = ({ gaps, marks }: Sequence): Timed => ({ times: timesOf(gaps), marks: marks.slice() });

/**
 * Both protocols ask for one more event of every unfinished sequence, step by step. A rollout then appends the
 * prediction, and the next-event protocol the truth, which is why each call is awaited before the next is sent.
 */
export async function predict(data: Arrays, protocol: Protocol, call: Call): Promise<Arrays> {
  const { numMarks, context, targets } = toSplit(data);
  const pool = padded(context.map(timed), lengthsOf(context)).map((array) => ({ ...array, keep: true }));
  const rows = targetsOf(targets, protocol).map(({ history, future }) => ({
    ...timed(joined([history, future])),
    known: history.gaps.length,
    predicted: { gaps: new Float64Array(future.gaps.length), marks: new Int32Array(future.gaps.length) },
  }));
  let backward = 0;
  for (let step = 0, open = rows; open.length > 0; step++) {
    const lengths = Int32Array.from(open, ({ known }) => known + step);
    const [times, marks] = checked(
      await call(...padded(open, lengths), ...pool, numMarks),
      open.length,
      numMarks,
      step,
    );
    open.forEach((row, at) => {
      const last = row.times[lengths[at] - 1];
      if (times[at] < last) backward++;
      const gap = Math.max(0, times[at] - last);
      row.predicted.gaps[step] = gap;
      row.predicted.marks[step] = marks[at];
      if (protocol.horizon === "next") return;
      row.times[lengths[at]] = last + gap;
      row.marks[lengths[at]] = marks[at];
    });
    open = open.filter(({ predicted }) => predicted.gaps.length > step + 1);
  }
  return { ...toPrediction(rows.map(({ predicted }) => predicted)), backward: ndarray(Int32Array.of(backward)) };
}

/** One time and one mark a history; a single column counts as that. */
function checked(returned: NdArray<Float64Array>[], histories: number, numMarks: number, step: number): Float64Array[] {
  const [times, marks] = returned.map(({ data, shape }, at) => {
    if (shape[0] === histories && data.length === histories) return data;
    const what = at === 0 ? "times" : "marks";
    const given = shape.length === 1 ? `${data.length} ${what}` : `${what} of shape (${shape.join(", ")})`;
    throw new InvalidOutput(`returned ${given} for ${histories} histories in call ${step + 1} of {case}`);
  });
  for (let at = 0; at < histories; at++) {
    const badTime = !(Math.abs(times[at]) <= LATEST_TIME);
    if (!badTime && isMark(marks[at], numMarks)) continue;
    const place = `for history ${at} in call ${step + 1} of {case}`;
    throw new InvalidOutput(
      badTime
        ? `returned the time ${times[at]} ${place}; times must be finite, and at most ${LATEST_TIME}`
        : `returned the mark ${marks[at]} ${place}; marks are whole numbers from 0 to ${numMarks - 1}`,
    );
  }
  return [times, marks];
}

/** Each side is (gaps, marks), of shape (sequences, horizon), or flat for next events. The arguments are the histories. */
export function compare(data: Arrays, protocol: Protocol): Comparison {
  const targets = targetsOf(toSplit(data).targets, protocol);
  const shape = protocol.horizon === "next" ? undefined : [targets.length, protocol.horizon];
  const sideOf = ({ gaps, marks }: Arrays) => [ndarray(gaps.data, shape), ndarray(marks.data, shape)];
  const histories = targets.map(({ history }) => history);
  return {
    truth: sideOf(toPrediction(targets.map(({ future }) => future))),
    output: sideOf,
    arguments: () => padded(histories.map(timed), lengthsOf(histories)),
  };
}

export function score(data: Arrays, prediction: Arrays, protocol: Protocol, metrics: string[]): Scored {
  const { numMarks, targets } = toSplit(data);
  const futures = targetsOf(targets, protocol).map(({ future }) => future);
  const forecast = {
    numMarks,
    lengths: lengthsOf(futures),
    truth: joined(futures),
    predicted: fromPrediction(prediction),
  };
  const backward = prediction.backward?.data[0];
  const skipped = targets.length - futures.length;
  return {
    metrics: Object.fromEntries(metrics.map((id) => [id, tallyForecast(forecast, id)])),
    notes: skipped > 0 ? [`sequences too short to forecast were skipped: ${skipped} of ${targets.length}`] : [],
    message: backward
      ? `predicted ${backward} times before the last event in {case}; each counts as a gap of 0`
      : undefined,
  };
}

export function describe({ horizon, gaps, limit, context }: Protocol): string[] {
  const procedure =
    horizon === "next"
      ? [
          "A program predicts the time and mark of every event after a sequence's first, from the true events before it.",
          "Metrics are pooled over all events.",
        ]
      : [
          `A program forecasts the last ${horizon} events of each sequence, one at a time. Each predicted time and mark is appended to the history, and no true one is revealed.`,
          "Metrics are computed for each sequence, then averaged.",
        ];
  return [
    ...procedure,
    `Each call also gets a context pool: the first ${context} training sequences at most.`,
    gaps === "stored" ? "Gaps are the stored ones, as in CDiff." : "Gaps are differences of timestamps, as in OpenFIM.",
    limit ? `Each sequence is cut to its first ${limit} events.` : "Sequences are kept whole.",
  ];
}
