import { EVENT_METRICS, metricsAt, metricsUnder } from "../../metrics/events/catalog.ts";
import type { Kind } from "../kind.ts";
import { listCases, load, type Recipe } from "./datasets.ts";
import { picture, starterData, trivial } from "./examples.ts";
import { describe, predict, score } from "./protocol.ts";
import { scoreFile } from "./score-file.ts";
import { type Dataset, datasetSchema, type Protocol, protocolSchema } from "./spec.ts";
import { type Objective, type Trial, validation } from "./validation.ts";

export const events: Kind<Protocol, Dataset, Recipe, Objective, Trial> = {
  id: "events",
  title: "Event sequences",
  demo: "events-demo",
  readerVersion: 1,
  contract: { name: "predict_next_events", returns: ["next_times", "next_marks"] },
  metrics: EVENT_METRICS,
  protocol: protocolSchema,
  dataset: datasetSchema,
  metricsOf: ({ horizon }) => (horizon === "next" ? metricsUnder("next-event") : metricsAt(horizon)),
  describe,
  listCases,
  load,
  predict,
  score,
  validation,
  trivial,
  picture,
  scoreFile,
  starterData,
};
