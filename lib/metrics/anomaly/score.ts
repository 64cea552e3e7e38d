import { InputError, unknownName } from "../../system/errors.ts";
import type { Scores } from "../metric.ts";
import { Ranking } from "../ranking.ts";
import { scratch, withScratch } from "../scratch.ts";
import { type AnomalyConvention, CONVENTION_IDS, CONVENTIONS } from "./catalog.ts";
import type { Measure } from "./convention.ts";
import { findEvents, notALabel, quoted } from "./truth.ts";

/** Far above any real window (the autocorrelation rule gives at most 303). */
export const WIDEST_WINDOW = 100_000;
/** Far above the 250 of every benchmark. */
const MOST_THRESHOLDS = 65_000;

export interface AnomalyInput {
  /** 0 or 1 for each step. */
  labels: ArrayLike<number | boolean>;
  /** Finite; higher is more anomalous. */
  scores: ArrayLike<number>;
  convention: AnomalyConvention;
  /** The widest VUS buffer. VUS needs it, except under `tab`, which has its own. */
  window?: number;
  /** How many thresholds trace each of VUS's curves. Every benchmark takes 250, the default; `exact` takes all. */
  vusThresholds?: number;
  /** Under `tab`, these join the scores from which the thresholds are taken. */
  trainScores?: ArrayLike<number>;
  /** By default, all that the convention reports. */
  metrics?: readonly string[];
  /** Scores the one prediction `score > threshold`, in place of the convention's own thresholds. */
  threshold?: number;
}

/**
 * The anomaly metrics of one series, exactly as the convention's benchmark computes them. Null is undefined.
 *
 * @example scoreAnomalies({ labels: [0, 1], scores: [1, 2], convention: "tab", metrics: ["auc-pr"] }) // { "auc-pr": 1 }
 */
export function scoreAnomalies(input: AnomalyInput): Scores {
  return measureAnomalies(input).scores;
}

/** The scores, and for each metric that has them the thresholds that it was taken at. */
export const measureAnomalies = (input: AnomalyInput) => withScratch(() => measureAll(input));

function measureAll(input: AnomalyInput): { scores: Scores; thresholds: Record<string, number[]> } {
  const { window = Number.NaN, threshold, vusThresholds } = input;
  const { ids, measures } = chooseMeasures(input);
  if (input.labels?.length !== input.scores?.length || !input.labels?.length) {
    throw new InputError(
      `got ${input.labels?.length ?? "no"} labels and ${input.scores?.length ?? "no"} scores; each step needs one of both`,
    );
  }
  const values = finiteValues(input.scores, "scores");
  const checked = {
    truth: findEvents(binaryValues(input.labels)),
    ranking: new Ranking(threshold === undefined ? values : above(values, threshold)),
    window,
    vusThresholds,
    trainScores: input.trainScores && finiteValues(input.trainScores, "trainScores"),
  };
  const scores: Scores = Object.fromEntries(ids.map((id) => [id, null]));
  const thresholds: Record<string, number[]> = {};
  for (const measure of measures) {
    const measured = measure.compute(checked);
    measure.ids.forEach((id, at) => {
      if (!(id in scores) || Number.isNaN(measured.values[at])) return;
      scores[id] = measured.values[at];
      if (measured.thresholds) thresholds[id] = threshold === undefined ? measured.thresholds : [threshold];
    });
  }
  return { scores, thresholds };
}

function chooseMeasures({ convention, metrics, window, threshold, vusThresholds = 2 }: AnomalyInput): {
  ids: readonly string[];
  measures: Measure[];
} {
  if (convention === undefined) throw new InputError(`a convention is needed: ${CONVENTION_IDS.join(", ")}`);
  if (!CONVENTION_IDS.includes(convention))
    throw new InputError(unknownName("convention", String(convention), CONVENTION_IDS));
  if (threshold !== undefined && !Number.isFinite(threshold))
    throw new InputError(`the threshold ${threshold} is not a finite number`);
  if (!Number.isInteger(vusThresholds) || vusThresholds < 2 || vusThresholds > MOST_THRESHOLDS)
    throw new InputError(`VUS takes 2 to ${MOST_THRESHOLDS} thresholds, not ${vusThresholds}`);
  const offered = CONVENTIONS[convention][threshold === undefined ? "measures" : "fixedMeasures"];
  if (!offered) throw new InputError(`${convention} always searches for its thresholds, and takes no fixed one`);
  const known = offered.flatMap((measure) => measure.ids);
  const ids = metrics ?? known;
  for (const id of ids) if (!known.includes(id)) throw new InputError(unknownName(`${convention} metric`, id, known));
  const measures = offered.filter((measure) => measure.ids.some((id) => ids.includes(id)));
  if (measures.some((measure) => measure.needsWindow)) {
    if (window === undefined)
      throw new InputError(
        `VUS under ${convention} needs a window; autocorrelationWindow(values) gives the benchmark's`,
      );
    if (!Number.isInteger(window) || window < 0 || window > WIDEST_WINDOW) {
      throw new InputError(`the window must be a whole number from 0 to ${WIDEST_WINDOW}, not ${window}`);
    }
  }
  return { ids, measures };
}

function above(values: Float64Array, threshold: number): Float64Array {
  const predicted = scratch(Float64Array, values.length);
  for (let i = 0; i < values.length; i++) predicted[i] = +(values[i] > threshold);
  return predicted;
}

/** A finite sum shows that every value is finite, at a fraction of the cost of asking each. */
function hasFiniteSum(values: Float64Array): boolean {
  let [sum, i] = [0, 0];
  for (; i + 3 < values.length; i += 4) sum += values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
  for (; i < values.length; i++) sum += values[i];
  return Number.isFinite(sum);
}

function finiteValues(values: ArrayLike<number>, name: string): Float64Array {
  if (values instanceof Float64Array && hasFiniteSum(values)) return values;
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) throw new InputError(`${name}[${i}] is ${quoted(values[i])}, not a finite number`);
  }
  const doubles = scratch(Float64Array, values.length);
  doubles.set(values);
  return doubles;
}

export function binaryValues(labels: ArrayLike<number | boolean>, name = "labels"): Uint8Array {
  // findEvents checks bytes as it goes.
  if (labels instanceof Uint8Array) return labels;
  const bytes = new Uint8Array(labels.length);
  for (let i = 0; i < labels.length; i++) {
    const label = labels[i];
    if (label === 1 || label === true) bytes[i] = 1;
    else if (label !== 0 && label !== false) throw notALabel(i, label, name);
  }
  return bytes;
}
