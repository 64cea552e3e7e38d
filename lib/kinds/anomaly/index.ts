import { ANOMALY_METRICS } from "../../metrics/anomaly/catalog.ts";
import type { Kind } from "../kind.ts";
import { listCases, load, type Recipe } from "./datasets.ts";
import { starterData, trivial } from "./examples.ts";
import { CASE_COLUMNS, readOutput } from "./outside.ts";
import { picture } from "./picture.ts";
import { compare, describe, predict, score, undefinedMetrics } from "./protocol.ts";
import { scoreFile } from "./score-file.ts";
import { type Dataset, datasetSchema, type Protocol, protocolSchema } from "./spec.ts";
import { type Objective, type Trial, validation } from "./validation.ts";

export const anomaly: Kind<Protocol, Dataset, Recipe, Objective, Trial> = {
  id: "anomaly",
  title: "Anomaly detection",
  demo: "anomaly-demo",
  readerVersion: 3,
  contract: {
    name: "detect",
    summary:
      "It gets train and test, both of shape (steps, channels), without labels; train is mostly normal. It returns one finite score for each step of test, higher where the step is more anomalous.",
    returns: ["scores"],
  },
  metrics: ANOMALY_METRICS,
  protocol: protocolSchema,
  dataset: datasetSchema,
  metricsOf: ({ convention }) => ANOMALY_METRICS.filter(({ conventions }) => conventions.includes(convention)),
  mostUndefined: ({ convention }) => (convention === "tab" ? 0.3 : 1),
  describe,
  listCases: (dataset, _protocol, finder) => listCases(dataset, finder),
  load,
  predict,
  compare,
  score,
  undefinedMetrics,
  validation,
  trivial,
  picture,
  scoreFile,
  readOutput,
  needsCovers: true,
  caseColumns: CASE_COLUMNS,
  applier: async () => (await import("./apply.ts")).applier,
  auditor: async () => (await import("./audit/index.ts")).auditor,
  starterData,
};
