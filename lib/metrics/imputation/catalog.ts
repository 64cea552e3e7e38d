import type { Metric } from "../metric.ts";

/** TSI-Bench pools the hidden cells of all windows. OpenFIM scores each series and takes the mean. */
export const IMPUTATION_CONVENTIONS = ["pooled", "per-series"] as const;
export type ImputationConvention = (typeof IMPUTATION_CONVENTIONS)[number];

const error = {
  better: "lower",
  range: [0, Infinity],
  version: 1,
  conventions: IMPUTATION_CONVENTIONS,
  differences: {
    pooled: "The scored cells of all windows are taken together, as in TSI-Bench and BayOTIDE.",
    "per-series": "Each window is scored alone and the scores are averaged, as in OpenFIM.",
  },
} as const;
const over = (formula: string) => `${formula}, where e = prediction − truth, over the n scored cells`;

export const IMPUTATION_METRICS: Metric[] = [
  {
    ...error,
    id: "mae",
    title: "MAE",
    summary: "The mean absolute error over the hidden cells.",
    formula: over("Σ|e| / n"),
  },
  {
    ...error,
    id: "mse",
    title: "MSE",
    summary: "The mean squared error over the hidden cells.",
    formula: over("Σe² / n"),
  },
  {
    ...error,
    id: "rmse",
    title: "RMSE",
    summary: "The root of the mean squared error. Scored per series, it is a mean of roots.",
    formula: over("√(Σe² / n)"),
    root: true,
  },
  {
    ...error,
    id: "mre",
    title: "MRE",
    summary: "The sum of absolute errors over the sum of absolute true values; undefined where those are all 0.",
    formula: over("Σ|e| / Σ|truth|"),
  },
];

/** Per series, each root is taken before the items are merged, so none is left to take after. */
export function imputationMetrics(convention: ImputationConvention): Metric[] {
  return convention === "pooled" ? IMPUTATION_METRICS : IMPUTATION_METRICS.map((each) => ({ ...each, root: false }));
}
