import { type EventConvention, metricsUnder } from "../../../metrics/events/catalog.ts";
import { scoreEvents } from "../../../metrics/events/score.ts";
import { MEAN_PENALTY } from "../../../metrics/events/transport.ts";
import type { Scores } from "../../../metrics/metric.ts";
import { jsonFile, readVectors, realRows, wholeRows } from "../../audit-inputs.ts";
import type { Probe, Signature, Suite } from "../../auditor.ts";
import { type Forecasts, generate, mapCells, onBothSides, onEveryTable, type Side, simpler } from "./inputs.ts";
import { marksIn, mistakes } from "./mistakes.ts";

const GAPS: Signature = { truth: ["true_dt"], prediction: ["predicted_dt"] };
const MARKS: Signature = { truth: ["true_marks"], prediction: ["predicted_marks"], optional: "num_marks" };
const SIGNATURES: Record<string, Signature> = {
  otd: { ...MARKS, truth: ["true_dt", "true_marks"], prediction: ["predicted_dt", "predicted_marks"] },
  "rmse-e": MARKS,
  accuracy: MARKS,
};

/** Every event unmatched; or every true event of one mark and every predicted event of another. */
export function mostAt(metric: string, horizon: number, numMarks: number): number | undefined {
  return { otd: 2 * horizon * MEAN_PENALTY, "rmse-e": horizon * Math.sqrt(2 / numMarks) }[metric];
}

const probe: Probe<Forecasts> = {
  generate,
  simpler,
  traits: {
    "a gap of 0": ({ truth, predicted }) => [...truth.dt, ...predicted.dt].flat().includes(0),
    "0 predicted for a true gap of 0": ({ truth, predicted }) =>
      truth.dt.some((row, at) => row.some((gap, step) => gap + predicted.dt[at][step] === 0)),
    "a mark that never occurs": (input) => marksIn(input).length < input.numMarks,
    "several sequences": ({ truth }) => truth.dt.length > 1,
    "several events a sequence": ({ truth }) => truth.dt[0].length > 1,
  },
  signature: (metric) => SIGNATURES[metric] ?? GAPS,
  arguments: {
    true_dt: ({ truth }) => realRows(truth.dt),
    true_marks: ({ truth }) => wholeRows(truth.marks),
    predicted_dt: ({ predicted }) => realRows(predicted.dt),
    predicted_marks: ({ predicted }) => wholeRows(predicted.marks),
    num_marks: ({ numMarks }) => numMarks,
  },
  mistakes,
  save: (input, _metric, convention) => ({ ...jsonFile(input), options: [`--convention ${convention}`] }),
  perfect: (input) => ({ ...input, predicted: input.truth }),
  invariances: {
    "reordering the sequences": (input) => onEveryTable(input, (rows) => rows.toReversed()),
    "renaming the marks": (input) =>
      onBothSides(input, ({ dt, marks }) => ({ dt, marks: mapCells(marks, (mark) => (mark + 1) % input.numMarks) })),
    "time reversal": (input) => onEveryTable(input, (rows) => rows.map((row) => row.toReversed())),
    "rescaling time": (input) =>
      onBothSides(input, ({ dt, marks }) => ({ dt: mapCells(dt, (gap) => 60 * gap), marks })),
  },
  // OTD's times run from the end of the history, and its penalties have the dataset's unit.
  promises: (property, metric) =>
    !{ "time reversal": ["otd"], "rescaling time": ["otd", "rmse-dt", "rmse"] }[property]?.includes(metric),
  most: (metric, { truth, numMarks }) => mostAt(metric, truth.dt[0].length, numMarks),
};

interface Line {
  name: string;
  numMarks: number;
  true: Side;
  predicted: Side;
  expected: Scores;
  reference?: string;
}

function suite(convention: EventConvention, file: string, upstream: string, tolerance: number): Suite<Forecasts> {
  return {
    id: "forecasts",
    conventions: { [convention]: { upstream, metrics: metricsUnder(convention).map(({ id }) => id) } },
    tolerance,
    vectors: () =>
      readVectors<Line>(file).map(({ name, numMarks, true: truth, predicted, expected, reference = upstream }) => ({
        name,
        input: { numMarks, truth, predicted },
        expected: { [convention]: expected },
        reference,
        ownOnly: truth.dt.some(({ length }) => length !== truth.dt[0].length),
      })),
    score: (input, _convention, metrics) => scoreEvents({ ...input, convention, metrics }),
    unit: "event",
    size: ({ truth }) => truth.dt.flat().length,
    probe,
  };
}

export const SUITES = [
  // OpenFIM computes in single precision.
  suite("long-horizon", "events.jsonl", "FIM4Science/OpenFIM@cee2bb5", 1e-5),
  suite("next-event", "next-event.jsonl", "easy-tpp", 1e-9),
];
