import { mean } from "simple-statistics";
import type { DataFile } from "../../../data/find/data-file.ts";
import { type EventRows, scoreEvents } from "../../../metrics/events/score.ts";
import { PENALTIES, transportDistance } from "../../../metrics/events/transport.ts";
import type { Working } from "../../auditor.ts";
import type { ScoreOptions } from "../../score-options.ts";
import { readScoreFile } from "../score-file.ts";
import { type Forecasts, type Side, sequencesOf } from "./inputs.ts";
import { marksIn, timesWith } from "./mistakes.ts";

const plain = ({ dt, marks }: EventRows): Side => ({
  dt: Array.from(dt, (row) => Array.from(row)),
  marks: Array.from(marks, (row) => Array.from(row)),
});

export async function explain(file: DataFile, options: ScoreOptions): Promise<Working[]> {
  const { truth, predicted, numMarks, convention, metrics } = await readScoreFile(file, options);
  const input = { numMarks, truth: plain(truth), predicted: plain(predicted) };
  const sequences = sequencesOf(input);
  const scores = sequences.map((one) => scoreEvents({ ...one, convention, metrics }));
  const pooled = convention === "next-event";
  return [
    ...(pooled ? [byTrueMark(input)] : byMark(sequences)),
    {
      title: "Sequences",
      note: pooled
        ? "In the file's order. The metrics pool the events, so a sequence counts by its length, and rmse takes its root last."
        : "In the file's order. Each metric is the mean of its column.",
      columns: ["sequence", "events", ...Object.keys(scores[0])],
      rows: scores.map((each, at) => [at + 1, input.truth.dt[at].length, ...Object.values(each)]),
    },
  ];
}

function byMark(sequences: Forecasts[]): Working[] {
  const totals = new Map<number, number[]>();
  const atPenalty = PENALTIES.map(() => 0);
  for (const one of sequences) {
    const marks = marksIn(one).map((mark) => ({
      mark,
      a: timesWith(mark, one.truth),
      b: timesWith(mark, one.predicted),
    }));
    const squares = marks.reduce((sum, { a, b }) => sum + (a.length - b.length) ** 2, 0);
    for (const { mark, a, b } of marks) {
      const distances = PENALTIES.map((penalty) => transportDistance(a, b, penalty) / sequences.length);
      for (const [at, distance] of distances.entries()) atPenalty[at] += distance;
      const ofCounts = squares && (a.length - b.length) ** 2 / Math.sqrt(squares * one.numMarks) / sequences.length;
      const parts = [a.length, b.length, mean(distances), ofCounts];
      totals.set(
        mark,
        parts.map((part, at) => part + (totals.get(mark)?.[at] ?? 0)),
      );
    }
  }
  return [
    {
      title: "Marks",
      note: "Each metric's column sums to it. A sequence's rmse-e is split by the marks' squared errors.",
      columns: ["mark", "true events", "predicted events", "otd", "rmse-e"],
      rows: [...totals].sort(([a], [b]) => a - b).map(([mark, parts]) => [mark, ...parts]),
    },
    {
      title: "Penalties",
      note: "otd is the mean over these prices of an unmatched event.",
      columns: ["penalty", "distance"],
      rows: PENALTIES.map((penalty, at) => [String(penalty), atPenalty[at]]),
    },
  ];
}

function byTrueMark({ truth, predicted }: Forecasts): Working {
  const [marks, guessed] = [truth.marks.flat(), predicted.marks.flat()];
  const counts = new Map<number, [all: number, right: number]>();
  marks.forEach((mark, at) => {
    const [all, right] = counts.get(mark) ?? [0, 0];
    counts.set(mark, [all + 1, right + Number(guessed[at] === mark)]);
  });
  return {
    title: "Marks",
    note: "The last column sums to the accuracy.",
    columns: ["true mark", "events", "predicted rightly", "accuracy"],
    rows: [...counts].sort(([a], [b]) => a - b).map(([mark, [all, right]]) => [mark, all, right, right / marks.length]),
  };
}
