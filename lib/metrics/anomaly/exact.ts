import type { Ranking } from "../ranking.ts";
import { affiliation } from "./affiliation.ts";
import { bufferedAreas, bufferSpans } from "./buffered-areas.ts";
import { areas, atBest, type Convention, type Input, type Measure, shared } from "./convention.ts";
import { distinctGrid } from "./grids.ts";
import { eventBased, pointAdjusted, pointwise } from "./pointwise.ts";
import { rangeBased } from "./range.ts";
import { type Curve, meanOf, predictionSweep, type Span, type Sweep, sweep } from "./sweep.ts";
import { temporal } from "./temporal.ts";
import { hasBothClasses, type Truth } from "./truth.ts";

const CURVES: Record<string, (truth: Truth, steps: Sweep) => Curve> = {
  f1: pointwise,
  "pa-f1": (truth, steps) => pointAdjusted(truth, steps, true),
  "event-f1": (truth, steps) => eventBased(truth, steps, true),
  "range-f1": rangeBased,
  "affiliation-f": (truth, steps) => affiliation(truth, steps, 0),
  "f1-t": temporal,
};

/**
 * The thresholds at which a buffered curve can bend: each score within the spans, and the next score above it.
 * Any other adds only false alarms between two of those, so leaving it out changes no area.
 */
function bends(ranking: Ranking, spans: Span[]): Float64Array {
  const { scores } = ranking;
  const own = distinctGrid(spans.map(([from, to]) => scores.subarray(from, to + 1)));
  const ranks = ranking.countsAbove(own, false).map((above) => Math.min(scores.length - above, scores.length - 1));
  return distinctGrid([own, ranking.valuesAt(ranks)]);
}

const volumes: Measure = {
  ids: ["vus-roc", "vus-pr"],
  needsWindow: true,
  compute({ truth, ranking, window }) {
    const spans = bufferSpans(truth, window >> 1);
    const { roc, pr } = bufferedAreas(truth, sweep(ranking, bends(ranking, spans), "from", spans), window, "exact");
    return { values: [meanOf(roc), meanOf(pr)] };
  },
};

function bestOver(sweepOf: (input: Input) => Sweep): Measure[] {
  return Object.entries(CURVES).map(([id, curveOf]) => ({
    ids: [id],
    compute(input) {
      const curve = curveOf(input.truth, sweepOf(input));
      // F is 0/0 only where nothing was found.
      return atBest({ ...curve, f: curve.f.map((f) => f || 0) }, sweepOf(input));
    },
  }));
}

/** Labels of one class leave nothing to detect, and every metric undefined. */
const needingBothClasses = (measure: Measure): Measure => ({
  ...measure,
  compute: (input) =>
    hasBothClasses(input.truth) ? measure.compute(input) : { values: measure.ids.map(() => Number.NaN) },
});

/** Each metric by its definition, over every threshold, and without any benchmark's quirks. */
export const exact: Convention = {
  upstream: "Podium's literal definitions",
  measures: [
    areas,
    volumes,
    ...bestOver(shared(({ ranking }) => sweep(ranking, distinctGrid([ranking.scores]), "from"))),
  ].map(needingBothClasses),
  fixedMeasures: bestOver(shared(({ ranking }) => predictionSweep(ranking))).map(needingBothClasses),
};
