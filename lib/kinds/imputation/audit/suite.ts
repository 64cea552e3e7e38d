import { mean } from "simple-statistics";
import { ndarray } from "../../../data/arrays.ts";
import { IMPUTATION_METRICS } from "../../../metrics/imputation/catalog.ts";
import { scoreImputation } from "../../../metrics/imputation/score.ts";
import type { Scores } from "../../../metrics/metric.ts";
import { numberColumns, readVectors } from "../../audit-inputs.ts";
import type { Mistake, Suite, Vector } from "../../auditor.ts";
import { type Cube, type Filled, generate, hasEmptyWindow, mapCells, onEach, onValues, simpler } from "./inputs.ts";

const IDS = IMPUTATION_METRICS.map(({ id }) => id);
const shapeOf = (cube: Cube) => [cube.length, cube[0].length, cube[0][0].length];

function score({ truth, prediction, mask }: Filled, convention: string, metrics: string[]): Scores {
  const lengths = convention === "per-series" ? truth.map((steps) => steps.flat().length) : undefined;
  return scoreImputation({
    truth: truth.flat(2),
    prediction: prediction.flat(2),
    mask: mask.flat(2),
    lengths,
    metrics,
  });
}

interface Line {
  name: string;
  kind: string;
  reference: string;
  input: Filled;
  expected: Scores;
}

/** Series of unequal length, each as a window whose end is not hidden. */
function padded(input: Line["input"]): Filled {
  const longest = Math.max(...input.truth.map((series) => series.flat().length));
  const pad = (cube: Cube) =>
    cube.map((series) => Array.from({ length: longest }, (_, at) => [series.flat()[at] ?? 0]));
  const truth = pad(input.truth);
  const mask = mapCells(truth, (_, window, step) => Number(step < input.truth[window].flat().length));
  return { truth, prediction: pad(input.prediction), mask };
}

function vectors(): Vector<Filled>[] {
  return ["imputation.jsonl", "imputation-series.jsonl"]
    .flatMap(readVectors<Line>)
    .flatMap((line): Vector<Filled>[] => {
      const { name, kind, input, expected } = line;
      const reference = line.reference.match(/\w+(@\w+| \d[\d.]*)/)?.[0];
      if (kind === "series_metrics")
        return [{ name, reference, input: padded(input), expected: { "per-series": expected } }];
      if (kind !== "metrics") return [];
      const known = { ...input, truth: mapCells(input.truth, (value) => value ?? Number.NaN) };
      return [{ name, reference, input: known, expected: { pooled: expected } }];
    });
}

function mistakes(metric: string, convention: string): Mistake<Filled>[] {
  const scoreOf = (input: Filled, id = metric) => score(input, convention, [id])[id] as number;
  const masked = (input: Filled, mask: Cube) => (mask.flat(2).includes(1) ? scoreOf({ ...input, mask }) : null);
  const zeroed = (input: Filled, cube: Cube) => mapCells(cube, (value, w, s, c) => value * input.mask[w][s][c]);
  const everything = (input: Filled) => mapCells(input.mask, () => 1);
  const usual: Record<string, (input: Filled) => number | null> = {
    "the mask is ignored: every cell counts": (input) => masked(input, everything(input)),
    "an inverted mask: it scores the cells that are not hidden, as OpenFIM's mask does": (input) =>
      masked(
        input,
        mapCells(input.mask, (flag) => 1 - flag),
      ),
    "a division by the number of all cells, not of the hidden ones": (input) =>
      scoreOf({
        truth: zeroed(input, input.truth),
        prediction: zeroed(input, input.prediction),
        mask: everything(input),
      }),
    ...(metric === "rmse" && {
      "a root taken after the mean over series, not for each one": (input: Filled) => Math.sqrt(scoreOf(input, "mse")),
    }),
    ...(metric === "mre" && {
      "a mean of ratios, not a ratio of sums": ({ truth, prediction, mask }: Filled) => {
        const ratios = mapCells(truth, (value, w, s, c) => Math.abs((prediction[w][s][c] - value) / value)).flat(2);
        const flags = mask.flat(2);
        return mean(ratios.filter((_, at) => flags[at] === 1));
      },
    }),
  };
  return Object.entries(usual).map(([name, score]) => ({ name, score }));
}

export const ofCells: Suite<Filled> = {
  id: "cells",
  conventions: {
    pooled: { upstream: "PyPOTS", metrics: IDS },
    "per-series": { upstream: "OpenFIM", metrics: IDS },
  },
  tolerance: 1e-9,
  vectors,
  score,
  unit: "cell",
  size: ({ truth }) => truth.flat(2).length,
  probe: {
    generate,
    simpler,
    degenerate: { name: "a window that hides nothing, or only zeros", test: hasEmptyWindow },
    traits: {
      "several windows": ({ truth }) => truth.length > 1,
      "several columns": ({ truth }) => truth[0][0].length > 1,
      "a negative true value": ({ truth }) => truth.flat(2).some((value) => value < 0),
      "a true value of 0": ({ truth }) => truth.flat(2).includes(0),
    },
    signature: () => ({ truth: ["truth"], prediction: ["prediction"], others: ["mask"] }),
    // As in TSI-Bench, a cell that was never recorded is a 0 that is not hidden.
    arguments: {
      truth: ({ truth }) =>
        ndarray(
          Float64Array.from(truth.flat(2), (value) => value || 0),
          shapeOf(truth),
        ),
      prediction: ({ prediction }) => ndarray(Float64Array.from(prediction.flat(2)), shapeOf(prediction)),
      mask({ truth, mask }) {
        const scored = mapCells(mask, (flag, w, s, c) => (Number.isNaN(truth[w][s][c]) ? 0 : flag));
        return ndarray(Uint8Array.from(scored.flat(2)), shapeOf(mask));
      },
    },
    mistakes,
    save({ truth, prediction, mask }, _metric, convention) {
      const [series, step, column] = [1, 2, 3].map((axis) => mapCells(truth, (...cell) => cell[axis]).flat(2));
      const columns = {
        series,
        step,
        column,
        truth: truth.flat(2),
        prediction: prediction.flat(2),
        mask: mask.flat(2),
      };
      return { extension: "csv", text: numberColumns(columns), options: [`--convention ${convention}`] };
    },
    perfect: (input) => ({ ...input, prediction: input.truth }),
    invariances: {
      "time reversal": (input) => onEach(input, (cube) => cube.map((steps) => steps.toReversed())),
      "changing the visible cells": (input) => ({
        ...input,
        prediction: mapCells(input.prediction, (value, w, s, c) => (input.mask[w][s][c] ? value : value + 7)),
      }),
      "rescaling the values": (input) => onValues(input, (value) => 8 * value),
      "shifting the values": (input) => onValues(input, (value) => value + 100),
    },
    promises: (property, metric) =>
      ({ "rescaling the values": metric === "mre", "shifting the values": metric !== "mre" })[property] ?? true,
  },
};
