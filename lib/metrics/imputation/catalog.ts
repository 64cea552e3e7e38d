import { type Computed, declarationsOf, type Metric, pooledValue, type Tally } from "../metric.ts";
import type { ErrorSums } from "./errors.ts";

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

const METRICS: Computed<(sums: ErrorSums) => Tally>[] = [
  {
    ...error,
    id: "mae",
    compute: ({ absolute, cells }) => ({ sums: absolute, weights: cells }),
    title: "MAE",
    summary: "The mean absolute error over the hidden cells.",
    formula: over("Σ|e| / n"),
  },
  {
    ...error,
    id: "mse",
    compute: ({ squared, cells }) => ({ sums: squared, weights: cells }),
    title: "MSE",
    summary: "The mean squared error over the hidden cells.",
    formula: over("Σe² / n"),
  },
  {
    ...error,
    id: "rmse",
    compute: ({ squared, cells }) => ({ sums: squared, weights: cells }),
    title: "RMSE",
    summary: "The root of the mean squared error. Scored per series, it is a mean of roots.",
    formula: over("√(Σe² / n)"),
    root: true,
  },
  {
    ...error,
    id: "mre",
    compute: ({ absolute, magnitude }) => ({ sums: absolute, weights: magnitude }),
    title: "MRE",
    summary: "The sum of absolute errors over the sum of absolute true values; undefined where those are all 0.",
    formula: over("Σ|e| / Σ|truth|"),
  },
];

export const IMPUTATION_METRICS = declarationsOf(METRICS);

/** Per series, each root is taken before the items are merged, so none is left to take after. */
export function imputationMetrics(convention: ImputationConvention): Metric[] {
  return convention === "pooled" ? IMPUTATION_METRICS : IMPUTATION_METRICS.map((each) => ({ ...each, root: false }));
}

/** A tally for each metric, to be reduced by the metrics of the same convention. */
export function errorTallies(errors: ErrorSums, convention: ImputationConvention): Record<string, Tally> {
  return Object.fromEntries(
    METRICS.map((metric) => {
      const { sums, weights } = metric.compute(errors);
      if (convention === "pooled") return [metric.id, { sums, weights }];
      const values = Array.from(sums, (sum, item) => pooledValue(metric, sum, weights[item]));
      return [
        metric.id,
        { sums: values.map((value) => value ?? 0), weights: values.map((value) => +(value !== null)) },
      ];
    }),
  );
}
