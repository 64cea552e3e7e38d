import { mean, rootMeanSquare, sum } from "simple-statistics";
import type { EventConvention } from "../../../metrics/events/catalog.ts";
import { scoreEvents } from "../../../metrics/events/score.ts";
import { PENALTIES, transportDistance } from "../../../metrics/events/transport.ts";
import type { Mistake } from "../../auditor.ts";
import { timesOf } from "../sequences.ts";
import { type Forecasts, mapCells, onBothSides, type Side, sequencesOf } from "./inputs.ts";

/** The times of one mark in a side's first sequence. */
export function timesWith(mark: number, { dt, marks }: Side): Float64Array {
  return timesOf(Float64Array.from(dt[0])).filter((_, at) => marks[0][at] === mark);
}

export const marksIn = ({ truth, predicted }: Forecasts): number[] => [
  ...new Set([...truth.marks, ...predicted.marks].flat()),
];

function distanceAt(penalty: number, input: Forecasts): number {
  const ofMark = (one: Forecasts, mark: number) =>
    transportDistance(timesWith(mark, one.truth), timesWith(mark, one.predicted), penalty);
  return mean(sequencesOf(input).map((one) => sum(marksIn(one).map((mark) => ofMark(one, mark)))));
}

export function mistakes(metric: string, convention: string): Mistake<Forecasts>[] {
  const score = (input: Forecasts) =>
    scoreEvents({ ...input, convention: convention as EventConvention, metrics: [metric] })[metric] as number;
  const each = (input: Forecasts) => sequencesOf(input).map(score);
  const pooled = {
    "a root taken after pooling the sequences, not for each one": (input: Forecasts) => rootMeanSquare(each(input)),
  };
  const ofTimes = {
    "times for gaps: it compares the running sums": (input: Forecasts) =>
      score(
        onBothSides(input, ({ dt, marks }) => ({ dt: dt.map((row) => [...timesOf(Float64Array.from(row))]), marks })),
      ),
  };
  const relative = {
    ...ofTimes,
    "an epsilon added to the true gaps, as in CDiff: 0 predicted for a true 0 scores 200": (input: Forecasts) =>
      score({ ...input, truth: { ...input.truth, dt: mapCells(input.truth.dt, (gap) => gap + 1e-7 + 1e-9) } }),
    "another scale: it gives a share from 0 to 1": (input: Forecasts) => score(input) / 200,
  };
  const usual: Record<string, Record<string, (input: Forecasts) => number>> = {
    otd: {
      "a division by the horizon": (input) => score(input) / input.truth.dt[0].length,
      "a sum over the penalties, not their mean": (input) => score(input) * PENALTIES.length,
      "marks ignored: events of different marks are matched": (input) =>
        score(onBothSides(input, ({ dt, marks }) => ({ dt, marks: mapCells(marks, () => 0) }))),
      ...Object.fromEntries(
        PENALTIES.map((penalty) => [
          `the one penalty ${penalty}, not the mean over seven`,
          (input: Forecasts) => distanceAt(penalty, input),
        ]),
      ),
    },
    "rmse-e": {
      ...pooled,
      "a mean over the marks that occur, not over all": (input) =>
        mean(sequencesOf(input).map((one) => score(one) * Math.sqrt(one.numMarks / marksIn(one).length))),
      "a sum over the marks, not their mean": (input) => score(input) * Math.sqrt(input.numMarks),
    },
    "rmse-dt": { ...pooled, ...ofTimes },
    "smape-dt": relative,
    smape: relative,
    rmse: { "a root taken for each sequence, not after pooling": (input) => mean(each(input)), ...ofTimes },
  };
  const all = { ...usual[metric], "a sum over the sequences, not their mean": (input: Forecasts) => sum(each(input)) };
  return Object.entries(all).map(([name, score]) => ({ name, score }));
}
