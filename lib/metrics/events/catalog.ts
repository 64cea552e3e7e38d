import { needNamed } from "../../system/errors.ts";
import { type Computed, declarationsOf, type Metric, type Tally } from "../metric.ts";
import type { Forecast, RowScore } from "./forecast.ts";
import { meanPercentage, percentageErrors, rootMeanSquare, squaredErrors } from "./gaps.ts";
import { countError, meanTransport, rightMarks } from "./marks.ts";
import { MEAN_PENALTY } from "./transport.ts";

/** Long-horizon metrics are means over sequences; next-event metrics are pooled over events. */
export const EVENT_CONVENTIONS = ["long-horizon", "next-event"] as const;
export type EventConvention = (typeof EVENT_CONVENTIONS)[number];

const longHorizon = { better: "lower", range: [0, Infinity], version: 1, conventions: ["long-horizon"] } as const;
const nextEvent = { ...longHorizon, conventions: ["next-event"] } as const;

const SMAPE = "200 times the mean of |ĝ − g| / (ĝ + g), for true gaps g and predicted gaps ĝ; 0 where ĝ + g ≤ 1e-9";

const METRICS: Computed<(forecast: Forecast) => RowScore>[] = [
  {
    ...longHorizon,
    id: "otd",
    compute: meanTransport,
    title: "OTD",
    summary:
      "The least cost of turning the predicted events into the true ones, by moving them in time or leaving them unmatched, averaged over seven prices for an unmatched event.",
    formula: `D(i, 0) = i·C        D(0, j) = j·C
D(i, j) = min( D(i−1, j) + C,  D(i, j−1) + C,  D(i−1, j−1) + |aᵢ − bⱼ| )

a₁…aₚ and b₁…b_q are the true and the predicted times of one mark, from the end of the history, and C is the price of an unmatched event. OTD is the sum of D(p, q) over the marks, averaged over C = 0.05, 0.5, 1, 1.5, 2, 3 and 4. It is in the dataset's unit of time, and is not divided by the horizon.`,
    cite: "Mei, Qin and Eisner 2019",
  },
  {
    ...longHorizon,
    id: "rmse-e",
    compute: countError,
    title: "RMSE of counts",
    summary: "The root mean square, over all marks, of the error in how often a mark occurs within the horizon.",
    formula:
      "√(Σₖ (ĉₖ − cₖ)² / K), where cₖ and ĉₖ are the true and the predicted count of mark k, and all K marks count",
  },
  {
    ...longHorizon,
    id: "rmse-dt",
    compute: rootMeanSquare,
    title: "RMSE of gaps",
    summary: "The root mean square error of a sequence's gaps, averaged over sequences.",
    formula: "√(Σ (ĝ − g)² / N), over a sequence's N true gaps g and predicted gaps ĝ",
  },
  {
    ...longHorizon,
    id: "smape-dt",
    compute: meanPercentage,
    title: "sMAPE of gaps",
    summary: "A gap's error as a percentage of the mean of the true and the predicted gap, averaged over sequences.",
    formula: SMAPE,
    range: [0, 200],
  },
  {
    ...nextEvent,
    id: "accuracy",
    compute: rightMarks,
    title: "Accuracy",
    summary: "The share of all events whose mark is predicted rightly.",
    better: "higher",
    range: [0, 1],
  },
  {
    ...nextEvent,
    id: "rmse",
    compute: squaredErrors,
    title: "RMSE",
    summary: "The root mean square error of the gaps of all events, pooled.",
    root: true,
  },
  {
    ...nextEvent,
    id: "smape",
    compute: percentageErrors,
    title: "sMAPE",
    summary: "A gap's error as a percentage of the mean of the true and the predicted gap, pooled over all events.",
    formula: SMAPE,
    range: [0, 200],
  },
];

export const EVENT_METRICS = declarationsOf(METRICS);

/** A metric of a checked forecast, with one item a sequence. Its weight is 1, or its length where events are pooled. */
export function tallyForecast(forecast: Forecast, id: string): Tally {
  const { lengths } = forecast;
  const { compute, conventions } = needNamed("metric", id, METRICS);
  const score = compute(forecast);
  const sums = new Float64Array(lengths.length);
  for (let row = 0, from = 0; row < lengths.length; from += lengths[row++])
    sums[row] = score(from, from + lengths[row]);
  return { sums, weights: conventions.includes("next-event") ? lengths : new Int32Array(lengths.length).fill(1) };
}

export function metricsUnder(convention: EventConvention): Metric[] {
  return EVENT_METRICS.filter(({ conventions }) => conventions.includes(convention));
}

/** The long-horizon metrics with the greatest values that a horizon allows. */
export function metricsAt(horizon: number): Metric[] {
  // A count error is at most horizon·√(2/K), which is greatest with two marks.
  const most: Record<string, number> = { otd: 2 * horizon * MEAN_PENALTY, "rmse-e": horizon };
  return metricsUnder("long-horizon").map((metric) => ({ ...metric, range: [0, most[metric.id] ?? metric.range[1]] }));
}
