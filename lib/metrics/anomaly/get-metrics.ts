import { InputError } from "../../system/errors.ts";
import type { Scores } from "../metric.ts";
import { type AnomalyInput, binaryValues, scoreAnomalies } from "./score.ts";
import { harmonic } from "./sweep.ts";
import { findEvents, type Truth } from "./truth.ts";

/** TSB-AD's names for its metrics, in its order. */
const THRESHOLD_FREE = { "AUC-PR": "auc-pr", "AUC-ROC": "auc-roc", "VUS-PR": "vus-pr", "VUS-ROC": "vus-roc" };
const KEYS = {
  ...THRESHOLD_FREE,
  "Standard-F1": "f1",
  "PA-F1": "pa-f1",
  "Event-based-F1": "event-f1",
  "R-based-F1": "range-f1",
  "Affiliation-F": "affiliation-f",
};

export interface TsbAdInput extends Pick<AnomalyInput, "labels" | "scores" | "window" | "vusThresholds"> {
  /** 0 or 1 for each step. The five F metrics score it, where they would else take their best thresholds. */
  prediction?: ArrayLike<number | boolean>;
  /** Gives the `R-based-F1` that TSB-AD has when the prediction's type is boolean, as it is in TSB-AD's own script. */
  booleanPrediction?: boolean;
}

/**
 * What TSB-AD's `get_metrics` returns, under its keys. Like that function it refuses labels of one class.
 *
 * @example getMetrics({ labels: [0, 1], scores: [1, 2], window: 0 })["AUC-PR"] // 1
 */
export function getMetrics({ prediction, booleanPrediction, ...input }: TsbAdInput): Scores {
  const convention = "tsb-ad";
  const values = scoreAnomalies({ ...input, convention, metrics: prediction && Object.values(THRESHOLD_FREE) });
  const { labels } = input;
  if (values["auc-roc"] === null)
    throw new InputError(`every label is ${+labels[0]}; VUS and AUC-ROC need both normal and anomalous steps`);
  if (prediction) {
    if (prediction.length !== labels.length)
      throw new InputError(
        `got ${labels.length} labels and ${prediction.length} predictions; each step needs one of both`,
      );
    const scores = findEvents(binaryValues(prediction, "pred"), "pred").labels;
    Object.assign(values, scoreAnomalies({ labels, scores, convention, threshold: 0.5 }));
    if (booleanPrediction) values["range-f1"] = booleanRangeF1(findEvents(binaryValues(labels)), scores);
  }
  return Object.fromEntries(Object.entries(KEYS).map(([key, id]) => [key, values[id]]));
}

/**
 * A defect of TSB-AD's. It looks for a run's end where a difference is −1, which NumPy's difference of booleans never is.
 * So it finds one run, from the prediction's first change to the end of the series.
 */
function booleanRangeF1({ labels, starts, ends }: Truth, predicted: Uint8Array): number {
  const from = predicted.indexOf(1 - predicted[0]);
  const ones = (values: Uint8Array) => values.reduce((sum, value) => sum + value, 0);
  let [recall, touched] = [0, 0];
  starts.forEach((start, j) => {
    const covered = ones(predicted.subarray(start, ends[j] + 1)) / (ends[j] + 1 - start);
    const touches = from > 0 && ends[j] >= from ? 1 : 0;
    recall += ((covered > 0 ? 0.2 : 0) + 0.8 * covered * touches) / starts.length;
    touched += touches;
  });
  return touched === 0 ? 0 : harmonic(ones(labels.subarray(from)) / (labels.length - from) / touched, recall, 0);
}
