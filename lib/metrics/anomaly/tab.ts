import { Ranking } from "../ranking.ts";
import { scratch } from "../scratch.ts";
import { affiliation } from "./affiliation.ts";
import { bufferedAreas, bufferSweep } from "./buffered-areas.ts";
import {
  areas,
  type Convention,
  type Input,
  type Measure,
  type MetricValues,
  needingTwoValues,
  shared,
} from "./convention.ts";
import { ratioGrid } from "./grids.ts";
import { pointAdjusted, pointwise } from "./pointwise.ts";
import { rangeBased } from "./range.ts";
import { type Curve, meanOf, predictionSweep, type Sweep, sweep } from "./sweep.ts";
import { hasBothClasses, type Truth } from "./truth.ts";

/** TAB's window: the median event length, rounded down. Null without events. */
export function tabWindow({ starts, ends }: Truth): number | null {
  if (starts.length === 0) return null;
  const lengths = ends.map((end, j) => end - starts[j] + 1).sort();
  return (lengths[(lengths.length - 1) >> 1] + lengths[lengths.length >> 1]) >> 1;
}

function volumes(input: Input): MetricValues {
  const { truth } = input;
  const window = tabWindow(truth);
  if (window === null) return { values: new Array(4).fill(Number.NaN) };
  const { roc, pr } = bufferedAreas(truth, bufferSweep(input, 2 * window), 2 * window, "old");
  if (!hasBothClasses(truth)) roc.fill(Number.NaN);
  return { values: [meanOf(roc), meanOf(pr), roc[window], pr[window]] };
}

function ratioSweep({ ranking, trainScores }: Input): Sweep {
  if (!trainScores) return sweep(ranking, ratioGrid(ranking), "above");
  const pool = scratch(Float64Array, trainScores.length + ranking.scores.length);
  pool.set(trainScores);
  pool.set(ranking.scores, trainScores.length);
  return sweep(ranking, ratioGrid(new Ranking(pool)), "above");
}

function adjusted(truth: Truth, steps: Sweep): Curve {
  const curve = pointAdjusted(truth, steps, true);
  return needingTwoValues(curve, truth, curve.predicted);
}

function range(truth: Truth, steps: Sweep): Curve {
  const curve = needingTwoValues(rangeBased(truth, steps), truth, steps.predicted);
  if (truth.anomalous === 0) for (const values of Object.values(curve)) values.fill(Number.NaN);
  return curve;
}

function meansOver(sweepOf: (input: Input) => Sweep): Measure[] {
  const measure = (ids: string[], curveOf: (truth: Truth, steps: Sweep) => Curve): Measure => ({
    ids,
    compute(input) {
      const steps = sweepOf(input);
      const { f, precision, recall } = curveOf(input.truth, steps);
      const values = [f, precision, recall].map((at) => meanOf([...steps.stepOf].map((step) => at[step])));
      return { values, thresholds: [...steps.thresholds] };
    },
  });
  return [
    measure(["f1", "precision", "recall"], (truth, steps) =>
      needingTwoValues(pointwise(truth, steps), truth, steps.predicted),
    ),
    measure(["pa-f1", "pa-precision", "pa-recall"], adjusted),
    measure(["range-f1", "range-precision", "range-recall"], range),
    measure(["affiliation-f", "affiliation-precision", "affiliation-recall"], (truth, steps) =>
      affiliation(truth, steps, 0),
    ),
  ];
}

/** TAB does not search: each metric is its own mean over ten anomaly ratios. */
export const tab: Convention = {
  upstream: "decisionintelligence/TAB@e2b43d4",
  measures: [
    areas,
    { ids: ["vus-roc", "vus-pr", "r-auc-roc", "r-auc-pr"], compute: volumes },
    ...meansOver(shared(ratioSweep)),
  ],
  fixedMeasures: meansOver(shared(({ ranking }) => predictionSweep(ranking))),
};
