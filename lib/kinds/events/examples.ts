import { median } from "simple-statistics";
import type { Arrays } from "../../data/arrays.ts";
import { tallyForecast } from "../../metrics/events/catalog.ts";
import type { Events } from "../../metrics/events/forecast.ts";
import { below, seeded } from "../../system/random.ts";
import type { Panel } from "../kind.ts";
import { generateSplit } from "./generate.ts";
import { fromPrediction, type Target, targetsOf, toPrediction } from "./protocol.ts";
import { joined, lengthsOf, parted, sliceEvents, timesOf, toSplit } from "./sequences.ts";
import type { Protocol } from "./spec.ts";

const SEQUENCES_DRAWN = 3;
const MOST_EVENTS_DRAWN = 40;

export function trivial(data: Arrays, protocol: Protocol): Record<string, Arrays> {
  const { numMarks, context, targets } = toSplit(data);
  const pool = joined(context.map((sequence) => sliceEvents(sequence, 1)));
  const typicalGap = pool.gaps.length > 0 ? median([...pool.gaps]) : 0;
  const counts = new Int32Array(numMarks);
  for (const mark of pool.marks) counts[mark]++;
  const commonest = counts.indexOf(counts.reduce((a, b) => Math.max(a, b)));
  const random = seeded(0);
  const drawn = (values: ArrayLike<number>) => values[below(random, values.length)] ?? 0;
  const lastMark = ({ history, future }: Target, step: number) =>
    protocol.horizon === "next" && step > 0 ? future.marks[step - 1] : history.marks[history.marks.length - 1];
  const always = (gap: () => number, mark: (target: Target, step: number) => number) =>
    toPrediction(
      targetsOf(targets, protocol).map((target) => ({
        gaps: target.future.gaps.map(gap),
        marks: target.future.marks.map((_, step) => mark(target, step)),
      })),
    );
  const medianGap = () => typicalGap;
  return {
    random: always(
      () => drawn(pool.gaps),
      () => drawn(pool.marks),
    ),
    "commonest mark, median gap": always(medianGap, () => commonest),
    "last mark, median gap": always(medianGap, lastMark),
    "last mark, no gap": always(() => 0, lastMark),
  };
}

/** The sequences that are predicted worst: by OTD, or for the next event by the share of wrong marks. */
export function picture(data: Arrays, prediction: Arrays, protocol: Protocol): Panel[] {
  const { numMarks, targets } = toSplit(data);
  const futures = targetsOf(targets, protocol).map(({ future }) => future);
  const predicted = parted(fromPrediction(prediction), lengthsOf(futures));
  const next = protocol.horizon === "next";
  const forecast = {
    numMarks,
    lengths: lengthsOf(futures),
    truth: joined(futures),
    predicted: fromPrediction(prediction),
  };
  const { sums, weights } = tallyForecast(forecast, next ? "accuracy" : "otd");
  const error = (at: number) => ((next ? -1 : 1) * sums[at]) / weights[at];
  // Sequences that are too short have no target, and keep their number.
  const numbers = [...targets.keys()].filter(
    (at) => targets[at].gaps.length > (protocol.horizon === "next" ? 1 : protocol.horizon),
  );
  const worst = [...futures.keys()].sort((a, b) => error(b) - error(a)).slice(0, SEQUENCES_DRAWN);
  return worst.map((at, place) => {
    const { length } = futures[at].gaps;
    const left = [
      place === 0 &&
        futures.length > worst.length &&
        `These are the ${worst.length} of ${futures.length} sequences with the worst ${next ? "accuracy" : "OTD"}.`,
      length > MOST_EVENTS_DRAWN && `Only the first ${MOST_EVENTS_DRAWN} of its ${length} events are drawn.`,
    ];
    const [truth, guess] = [futures[at], predicted[at]].map(
      (events): Events => sliceEvents(events, 0, MOST_EVENTS_DRAWN),
    );
    const trueTimes = timesOf(truth.gaps);
    const guessedTimes = next ? guess.gaps.map((gap, i) => gap + (trueTimes[i - 1] ?? 0)) : timesOf(guess.gaps);
    return {
      type: "events",
      title: `Test sequence ${numbers[at]} (counted from 0), from ${next ? "its first event" : "the end of its history"}`,
      note: left.filter(Boolean).join(" "),
      tracks: [
        { name: "true", times: trueTimes, marks: truth.marks },
        { name: "predicted", times: guessedTimes, marks: guess.marks },
      ],
    };
  });
}

export function starterData(): Record<string, string> {
  const { context } = generateSplit({ format: "generated", family: "cyclic", seeds: [0], train: 60, test: 0 });
  const rows = context.flatMap(({ gaps, marks }, sequence) =>
    Array.from(timesOf(gaps), (time, at) => `${sequence + 1},${time.toFixed(4)},${marks[at] % 3}\n`),
  );
  return { "events.csv": `sequence,time,mark\n${rows.join("")}` };
}
