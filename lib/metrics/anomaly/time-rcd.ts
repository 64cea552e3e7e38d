import { Ranking } from "../ranking.ts";
import { scratch } from "../scratch.ts";
import { affiliation } from "./affiliation.ts";
import { areas, atBest, type Convention, type Input, type MetricValues } from "./convention.ts";
import { quantileGrid, singleQuantileGrid, upperGrid } from "./grids.ts";
import { pointAdjusted, pointwise } from "./pointwise.ts";
import { sweep } from "./sweep.ts";
import { timeRcdTemporal } from "./temporal.ts";
import { volumes } from "./tsb-ad.ts";

/** Predicting every point is skipped, and when nothing else scores the threshold is the number zero. */
function bestF1({ truth, ranking }: Input): MetricValues {
  const steps = sweep(ranking, quantileGrid(ranking), "from");
  const curve = pointwise(truth, steps);
  if (steps.predicted[steps.size - 1] === truth.labels.length) curve.f[steps.size - 1] = 0;
  const best = atBest(curve, steps);
  if (best.values[0] > 0) return best;
  const atZero = sweep(ranking, Float64Array.of(0), "from");
  return atBest(pointwise(truth, atZero), atZero);
}

function bestAdjusted({ truth, ranking }: Input): MetricValues {
  const steps = sweep(ranking, upperGrid(ranking), "above");
  return atBest(pointAdjusted(truth, steps, false), steps, "last");
}

function bestAffiliation({ truth, ranking }: Input): MetricValues {
  if (truth.anomalous === 0) return { values: [0, 0, 0] };
  const steps = sweep(ranking, quantileGrid(ranking), "above");
  const curve = affiliation(truth, steps, 1e-15);
  // Only the empty prediction has no F, and it counts as 0.
  curve.f[0] ||= 0;
  return atBest(curve, steps);
}

function bestTemporal({ truth, ranking }: Input): MetricValues {
  const { scores } = ranking;
  const rounded = scratch(Float64Array, scores.length);
  for (let i = 0; i < scores.length; i++) rounded[i] = Math.fround(scores[i]);
  const single = new Ranking(rounded);
  const steps = sweep(single, singleQuantileGrid(single), "above");
  return atBest(timeRcdTemporal(truth, steps), steps);
}

/** Time-RCD takes the best threshold for each F, and reports the precision and recall found there. */
export const timeRcd: Convention = {
  upstream: "thu-sail-lab/Time-RCD@84ab7a0",
  measures: [
    areas,
    volumes(0),
    { ids: ["f1", "precision", "recall"], compute: bestF1 },
    { ids: ["pa-f1", "pa-precision", "pa-recall"], compute: bestAdjusted },
    { ids: ["affiliation-f", "affiliation-precision", "affiliation-recall"], compute: bestAffiliation },
    { ids: ["f1-t", "precision-t", "recall-t"], compute: bestTemporal },
  ],
};
