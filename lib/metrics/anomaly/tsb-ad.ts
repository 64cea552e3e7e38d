import { affiliation } from "./affiliation.ts";
import { bufferedAreas, bufferSweep } from "./buffered-areas.ts";
import {
  areas,
  areasOf,
  atBest,
  type Convention,
  type Input,
  type Measure,
  needingTwoValues,
  shared,
} from "./convention.ts";
import { valueGrid } from "./grids.ts";
import { eventBased, pointAdjusted, pointwise } from "./pointwise.ts";
import { rangeBased } from "./range.ts";
import { type Curve, meanOf, predictionSweep, type Sweep, sweep } from "./sweep.ts";
import { hasBothClasses, type Truth } from "./truth.ts";

type CurveOf = (truth: Truth, sweep: Sweep) => Curve;

/** The mean of the new buffered areas over the widths 0 to the window; `fallback` with one class. */
export function volumes(fallback: number): Measure {
  return {
    ids: ["vus-roc", "vus-pr"],
    needsWindow: true,
    compute(input) {
      const { truth, window } = input;
      if (!hasBothClasses(truth)) return { values: [fallback, fallback] };
      const { roc, pr } = bufferedAreas(truth, bufferSweep(input, window), window, "new");
      return { values: [meanOf(roc), meanOf(pr)] };
    },
  };
}

/** Upstream finds no runs in a vector that is all ones. */
function rangeWithoutFullRuns(truth: Truth, steps: Sweep): Curve {
  const curve = rangeBased(truth, steps);
  const n = truth.labels.length;
  if (truth.anomalous === n) curve.f.fill(0);
  if (steps.predicted[steps.size - 1] === n) curve.f[steps.size - 1] = 0;
  return curve;
}

const CURVES: Record<string, CurveOf> = {
  "pa-f1": (truth, steps) => pointAdjusted(truth, steps, false),
  "event-f1": eventBased,
  "range-f1": rangeWithoutFullRuns,
  "affiliation-f": (truth, steps) => affiliation(truth, steps, 1e-15),
};

function bestOver(sweepOf: (input: Input) => Sweep, curves: Record<string, CurveOf>): Measure[] {
  return Object.entries(curves).map(([id, curve]) => ({
    ids: [id],
    compute: (input) => atBest(curve(input.truth, sweepOf(input)), sweepOf(input)),
  }));
}

/** TSB-AD takes the best threshold for each metric separately. */
export const tsbAd: Convention = {
  upstream: "TheDatumOrg/TSB-AD@8763009",
  measures: [
    areas,
    volumes(Number.NaN),
    {
      ids: ["f1"],
      compute: (input) => ({ values: [areasOf(input).bestF1], thresholds: [areasOf(input).bestThreshold] }),
    },
    ...bestOver(
      shared(({ ranking }) => sweep(ranking, valueGrid(ranking), "above")),
      CURVES,
    ),
  ],
  fixedMeasures: bestOver(
    shared(({ ranking }) => predictionSweep(ranking)),
    {
      f1: (truth, steps) => needingTwoValues(pointwise(truth, steps), truth, steps.predicted),
      ...CURVES,
    },
  ),
};
