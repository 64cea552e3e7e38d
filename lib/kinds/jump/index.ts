import { JUMP_METRICS } from "../../metrics/jump/catalog.ts";
import type { Kind } from "../kind.ts";
import { curve } from "./curve.ts";
import { listCases, load, type Recipe } from "./datasets.ts";
import { estimate } from "./details.ts";
import { picture, starterData, trivial } from "./examples.ts";
import { compare, describe, predict, score, undefinedMetrics } from "./protocol.ts";
import { scoreFile } from "./score-file.ts";
import { type Dataset, datasetSchema, type Protocol, protocolSchema } from "./spec.ts";
import { type Objective, type Trial, validation } from "./validation.ts";

export const jump: Kind<Protocol, Dataset, Recipe, Objective, Trial> = {
  id: "jump",
  title: "Markov jump processes",
  demo: "jump-prior",
  readerVersion: 2,
  contract: {
    name: "estimate_mjp_parameters",
    summary:
      "It gets observation_grid, observation_values, seq_lengths and n_states. Times and state labels have shape (paths, snapshots), with zeros past each length. A label may be wrong, and jumps between snapshots are unseen. It returns the matrix of rates (from, to), whose diagonal is ignored, and the initial distribution.",
    returns: ["rate_matrix", "initial_distribution"],
  },
  metrics: JUMP_METRICS,
  protocol: protocolSchema,
  dataset: datasetSchema,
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
  estimate,
  curve,
  scoreFile,
  applier: async () => (await import("./apply.ts")).applier,
  auditor: async () => (await import("./audit/index.ts")).auditor,
  starterData,
};
