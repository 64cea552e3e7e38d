import type { Metric } from "../metric.ts";

/** TSI-Bench pools the hidden cells of all windows. OpenFIM scores each series and takes the mean. */
export const IMPUTATION_CONVENTIONS = ["pooled", "per-series"] as const;
export type ImputationConvention = (typeof IMPUTATION_CONVENTIONS)[number];

const error = { better: "lower", range: [0, Infinity], version: 1, conventions: IMPUTATION_CONVENTIONS } as const;

export const IMPUTATION_METRICS: Metric[] = [
  { ...error, id: "mae", title: "MAE", summary: "The mean absolute error over the hidden cells." },
  { ...error, id: "mse", title: "MSE", summary: "The mean squared error over the hidden cells." },
  {
    ...error,
    id: "rmse",
    title: "RMSE",
    summary: "The root of the mean squared error. Scored per series, it is a mean of roots.",
    root: true,
  },
  {
    ...error,
    id: "mre",
    title: "MRE",
    summary: "The sum of absolute errors over the sum of absolute true values; undefined where those are all 0.",
  },
];

/** Per series, each root is taken before the items are merged, so none is left to take after. */
export function imputationMetrics(convention: ImputationConvention): Metric[] {
  return convention === "pooled" ? IMPUTATION_METRICS : IMPUTATION_METRICS.map((each) => ({ ...each, root: false }));
}
