import { IMPUTATION_METRICS, imputationMetrics } from "../../metrics/imputation/catalog.ts";
import type { Kind } from "../kind.ts";
import { listCases, type Recipe } from "./datasets.ts";
import { picture, starterData, trivial } from "./examples.ts";
import { load } from "./load.ts";
import { compare, describe, predict, score, undefinedMetrics } from "./protocol.ts";
import { scoreFile } from "./score-file.ts";
import { type Dataset, datasetSchema, type Protocol, protocolSchema, READER_VERSION } from "./spec.ts";
import { type Objective, type Trial, validation } from "./validation.ts";

export const imputation: Kind<Protocol, Dataset, Recipe, Objective, Trial> = {
  id: "imputation",
  title: "Imputation",
  demo: "imputation-demo",
  readerVersion: READER_VERSION,
  contract: {
    name: "impute",
    summary:
      "It gets observation_values of shape (steps, columns), with NaN where a value is hidden or was never recorded, increasing observation_times, and prediction_mask. It returns an array of the values' shape, which must be finite wherever the mask is true.",
    returns: ["filled"],
  },
  metrics: IMPUTATION_METRICS,
  protocol: protocolSchema,
  dataset: datasetSchema,
  metricsOf: ({ convention }) => imputationMetrics(convention),
  describe,
  listCases,
  load,
  predict,
  compare,
  score,
  undefinedMetrics,
  validation,
  trivial,
  picture,
  scoreFile,
  applier: async () => (await import("./apply.ts")).applier,
  auditor: async () => (await import("./audit/index.ts")).auditor,
  starterData,
};
