import type { Metric } from "../metric.ts";
import { AFFILIATION_METRICS } from "./affiliation.ts";
import { BUFFERED_METRICS } from "./buffered-areas.ts";
import { exact } from "./exact.ts";
import { POINTWISE_METRICS } from "./pointwise.ts";
import { RANGE_METRICS } from "./range.ts";
import { RANKING_METRICS } from "./ranking-areas.ts";
import { tab } from "./tab.ts";
import { TEMPORAL_METRICS } from "./temporal.ts";
import { timeRcd } from "./time-rcd.ts";
import { tsbAd } from "./tsb-ad.ts";

export const CONVENTIONS = { "tsb-ad": tsbAd, "time-rcd": timeRcd, tab, exact };
export type AnomalyConvention = keyof typeof CONVENTIONS;
export const CONVENTION_IDS = Object.keys(CONVENTIONS) as AnomalyConvention[];

const DECLARED = [
  BUFFERED_METRICS,
  RANKING_METRICS,
  POINTWISE_METRICS,
  RANGE_METRICS,
  AFFILIATION_METRICS,
  TEMPORAL_METRICS,
];

export const ANOMALY_METRICS = DECLARED.flat().map(({ differences: all, ...metric }): Metric => {
  const conventions = CONVENTION_IDS.filter((name) =>
    CONVENTIONS[name].measures.some(({ ids }) => ids.includes(metric.id)),
  );
  const differences = all && Object.fromEntries(conventions.map((name) => [name, all[name]]));
  return { aliases: [], ...metric, conventions, differences, better: "higher", range: [0, 1], version: 1 };
});
