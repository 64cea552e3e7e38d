import { ANOMALY_METRICS, type AnomalyConvention, CONVENTION_IDS } from "../../../metrics/anomaly/catalog.ts";
import { scoreAnomalies } from "../../../metrics/anomaly/score.ts";
import type { Scores } from "../../../metrics/metric.ts";
import type { Auditor, Reading } from "../../auditor.ts";
import { firstScored, score, windowOf } from "../protocol.ts";
import { toSeries } from "../series.ts";
import type { Dataset, Protocol } from "../spec.ts";
import { explain } from "./explain.ts";
import { ofPredictions, ofScores, ofSeries } from "./suites.ts";

/** Another convention's formulas and window on the task's own scored part, so that the outputs are the same. */
function under(convention: AnomalyConvention, protocol: Protocol): Reading<Protocol> {
  return {
    score(data, prediction, wanted) {
      if (convention === protocol.convention) return score(data, prediction, protocol, wanted).metrics as Scores;
      const series = toSeries(data);
      return scoreAnomalies({
        labels: series.labels.subarray(firstScored(series, protocol)),
        scores: prediction.scores.data,
        convention,
        window: protocol.window ?? windowOf(series.values, convention),
        metrics: wanted.filter((id) =>
          ANOMALY_METRICS.find((each) => each.id === id)?.conventions.includes(convention),
        ),
      });
    },
  };
}

export const auditor: Auditor<Protocol, Dataset> = {
  suites: [ofScores, ofPredictions, ofSeries],
  explain,
  flaws(data) {
    const { labels, train } = toSeries(data);
    return [
      ...(labels.subarray(0, train).includes(1) ? ["anomalies inside the training part"] : []),
      ...(labels.includes(1, train) ? [] : ["no anomaly after the training part"]),
    ];
  },
  readings: (protocol) =>
    Object.fromEntries([protocol.convention, ...CONVENTION_IDS].map((name) => [name, under(name, protocol)])),
};
