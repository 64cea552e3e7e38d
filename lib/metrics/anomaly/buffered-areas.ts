import type { Input } from "./convention.ts";
import type { Declaration } from "./declaration.ts";
import { rankGrid } from "./grids.ts";
import { newHits } from "./pointwise.ts";
import { Regions } from "./regions.ts";
import { Shortfall } from "./soft-labels.ts";
import { type Span, type Sweep, sweep } from "./sweep.ts";
import type { Truth } from "./truth.ts";

const AS_TSB_AD =
  "The formula of tsb-ad, except that a series with several channels gets no buffer, and one with a single class scores 0.";
const EVERY_BUFFERED = "The formula of tsb-ad over every threshold, not 250, and with buffers that abut merged.";

export const BUFFERED_METRICS: Declaration[] = [
  {
    id: "vus-pr",
    title: "VUS-PR",
    summary:
      "The area under the precision-recall curve with soft labels around each event, averaged over buffer widths.",
    differences: {
      "tsb-ad":
        "Buffer widths run from 0 to the series' autocorrelation window. Buffer that is not predicted costs nothing, and the precision-recall area is a sum of steps.",
      "time-rcd": AS_TSB_AD,
      exact: EVERY_BUFFERED,
      tab: "Buffer widths run from 0 to twice the median event length. Buffer that is not predicted counts as missed, and the precision-recall area is a sum of trapezoids from precision 1, which rewards constant scores.",
    },
  },
  {
    id: "vus-roc",
    title: "VUS-ROC",
    summary: "The area under the ROC curve with soft labels around each event, averaged over buffer widths.",
    differences: {
      "tsb-ad":
        "Buffer widths run from 0 to the series' autocorrelation window. Buffer that is not predicted costs nothing.",
      "time-rcd": AS_TSB_AD,
      exact: EVERY_BUFFERED,
      tab: "Buffer widths run from 0 to twice the median event length. Buffer that is not predicted counts as missed.",
    },
  },
  {
    id: "r-auc-pr",
    title: "R-AUC-PR",
    summary:
      "The area under the precision-recall curve with soft labels, at one buffer width: the median event length.",
  },
  {
    id: "r-auc-roc",
    title: "R-AUC-ROC",
    summary: "The area under the ROC curve with soft labels, at one buffer width: the median event length.",
  },
];

/** `new` is TSB-AD's and Time-RCD's formula, `old` is TAB's, and `exact` is `new` with abutting regions merged. */
export type Variant = "new" | "old" | "exact";

/** The area under each curve, for each buffer width from 0. */
export interface BufferedAreas {
  roc: Float64Array;
  pr: Float64Array;
}

/** The sweep that `bufferedAreas` takes. It reads only the points that a buffer reaches, so only those get a step. */
export function bufferSweep({ truth, ranking, vusThresholds }: Input, widest: number): Sweep {
  return sweep(ranking, rankGrid(ranking, vusThresholds), "from", bufferSpans(truth, widest));
}

/** The points within `reach` of an event. */
export function bufferSpans({ starts, ends, labels }: Truth, reach: number): Span[] {
  const spans: Span[] = [];
  for (let j = 0; j < starts.length; j++) {
    const [from, to] = [Math.max(0, starts[j] - reach), Math.min(labels.length - 1, ends[j] + reach)];
    const last = spans[spans.length - 1];
    if (last && from <= last[1]) last[1] = to;
    else spans.push([from, to]);
  }
  return spans;
}

/**
 * Range-aware ROC and PR areas (Paparrizos et al. 2022) at every width up to `widest`; VUS is their mean.
 * Needs an event. A width costs its buffer points and one walk over the steps, never a pass over the series.
 */
export function bufferedAreas(truth: Truth, sweep: Sweep, widest: number, variant: Variant): BufferedAreas {
  const old = variant === "old";
  const areas = { roc: new Float64Array(widest + 1), pr: new Float64Array(widest + 1) };
  const hits = newHits(truth, sweep);
  const regions = new Regions(truth, sweep, variant !== "new");
  const shortfall = new Shortfall(truth, sweep);
  for (let width = 0; width <= widest; width++) {
    const before = width >> 1;
    const after = old ? Math.max(0, before - 1) : before;
    if (width > 0 && width % 2 === 0) regions.grow(Math.min(after, 1));
    integrate(truth, sweep, hits, regions, shortfall.at(width, before, after), old, areas, width);
  }
  return areas;
}

function integrate(
  { labels, anomalous }: Truth,
  { size, predicted }: Sweep,
  hits: Float64Array,
  { buffered, reached, count }: Regions,
  shortfall: Float64Array,
  old: boolean,
  areas: BufferedAreas,
  width: number,
): void {
  let wholeBuffer = 0;
  if (old) for (let step = 0; step <= size; step++) wholeBuffer += buffered[step] - shortfall[step];
  const perRegion = 1 / count;
  let inside = 0;
  let buffer = 0;
  let found = 0;
  let roc = 0;
  let pr = 0;
  let lastTpr = 0;
  let lastFpr = 0;
  let lastPrecision = 1;
  for (let step = 0; step < size; step++) {
    inside += hits[step];
    buffer += buffered[step] - shortfall[step];
    found += reached[step];
    const credit = inside + buffer;
    const mass = anomalous + (old ? wholeBuffer : buffer) / 2;
    const tpr = (credit < mass ? credit / mass : 1) * found * perRegion;
    const fpr = (predicted[step] - credit) / (labels.length - mass);
    const precision = credit / predicted[step];
    roc += (fpr - lastFpr) * (tpr + lastTpr);
    pr += (tpr - lastTpr) * (precision + (old ? lastPrecision : precision));
    lastTpr = tpr;
    lastFpr = fpr;
    lastPrecision = precision;
  }
  areas.roc[width] = (roc + (1 - lastFpr) * (1 + lastTpr)) / 2;
  areas.pr[width] = pr / 2;
}
