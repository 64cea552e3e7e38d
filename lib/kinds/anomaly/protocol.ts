import { type Arrays, columnOf, type NdArray, ndarray, sliceRows } from "../../data/arrays.ts";
import { type AnomalyConvention, CONVENTIONS } from "../../metrics/anomaly/catalog.ts";
import { scoreAnomalies } from "../../metrics/anomaly/score.ts";
import { autocorrelationWindow } from "../../metrics/anomaly/window.ts";
import { idsWithoutValue } from "../../metrics/metric.ts";
import { type Call, InvalidOutput } from "../contract.ts";
import type { Comparison, Scored } from "../kind.ts";
import { filledForward, type Series, toSeries, trainingPart } from "./series.ts";
import type { Protocol } from "./spec.ts";

/** TSB-AD scores the whole series, training part included; the others start after it. */
export function firstScored({ train }: Series, { convention }: Protocol): number {
  return convention === "tsb-ad" ? 0 : train;
}

const withoutNaN = (column: Float64Array) => (column.includes(Number.NaN) ? filledForward(column) : column);

/** The convention's own window for a series of (steps, channels). TAB takes none. */
export function windowOf(values: NdArray, convention: AnomalyConvention): number | undefined {
  if (convention === "tab") return undefined;
  return convention === "time-rcd" && values.shape[1] > 1 ? 0 : autocorrelationWindow(withoutNaN(columnOf(values, 0)));
}

export async function predict(data: Arrays, protocol: Protocol, call: Call): Promise<Arrays> {
  const series = toSeries(data);
  const train = trainingPart(series);
  const detect = async (test: NdArray) => checkedScores((await call(train, test))[0], test.shape[0]);
  const scores = await detect(sliceRows(series.values, firstScored(series, protocol)));
  return protocol.pool === "train-and-test" ? { scores, trainScores: await detect(train) } : { scores };
}

/** One finite score a step; a single column counts as that. */
export function checkedScores({ data, shape }: NdArray<Float64Array>, steps: number): NdArray<Float64Array> {
  if (shape.length === 0 || shape[0] !== data.length) {
    throw new InvalidOutput(
      `returned scores of shape (${shape.join(", ")}) for {case}, which has ${steps} steps; return one score a step`,
    );
  }
  if (data.length !== steps)
    throw new InvalidOutput(`returned ${data.length} scores for {case}, which has ${steps} steps`);
  for (let step = 0; step < steps; step++) {
    if (!Number.isFinite(data[step]))
      throw new InvalidOutput(`returned ${data[step]} at step ${step} of {case}; scores must be finite`);
  }
  return ndarray(data);
}

/** The 0/1 labels and the scores of the scored part. */
export function compare(data: Arrays, protocol: Protocol): Comparison {
  const series = toSeries(data);
  const first = firstScored(series, protocol);
  return {
    truth: ndarray(new Int32Array(series.labels.subarray(first))),
    output: ({ scores }) => scores,
    arguments: () => [trainingPart(series), sliceRows(series.values, first)],
  };
}

export function score(data: Arrays, prediction: Arrays, protocol: Protocol, metrics: string[]): Scored {
  const { convention } = protocol;
  const series = toSeries(data);
  const labels = series.labels.subarray(firstScored(series, protocol));
  const lacking = !labels.includes(1) ? "anomaly" : !labels.includes(0) ? "normal step" : undefined;
  const notes =
    lacking && convention !== "exact"
      ? [`no ${lacking} in the scored part, so every program gets the ${convention} convention's stand-in values`]
      : [];
  // With one class TSB-AD's VUS raises, and its runner then records 0 for every metric.
  if (lacking && convention === "tsb-ad") return { metrics: Object.fromEntries(metrics.map((id) => [id, 0])), notes };
  const window =
    protocol.window ?? (metrics.some((id) => id.startsWith("vus")) ? windowOf(series.values, convention) : undefined);
  const { scores, trainScores } = prediction;
  return {
    metrics: scoreAnomalies({
      labels,
      scores: scores.data,
      trainScores: trainScores?.data,
      convention,
      window,
      metrics,
    }),
    notes,
  };
}

/** Only labels of one class leave a metric undefined. A ramp shows which, since it is no constant prediction. */
export function undefinedMetrics(data: Arrays, protocol: Protocol): string[] {
  if (!data.labels) return [];
  const series = toSeries(data);
  const labels = series.labels.subarray(firstScored(series, protocol));
  if (labels.includes(0) && labels.includes(1)) return [];
  const ids = CONVENTIONS[protocol.convention].measures.flatMap((measure) => measure.ids);
  return idsWithoutValue(score(data, { scores: ndarray(Float64Array.from(labels.keys())) }, protocol, ids).metrics);
}

export function describe({ convention, window, pool }: Protocol): string[] {
  const byLag = "The VUS window is the lag of the highest autocorrelation peak";
  const sentences = {
    "tsb-ad": [
      "The whole series is scored, training part included.",
      `${byLag} of the first channel.`,
      "Each F metric takes its own best threshold, found with the labels.",
    ],
    "time-rcd": [
      "Only the part after training is scored.",
      `${byLag}, and 0 with several channels.`,
      "Each F metric takes its own best threshold, found with the labels.",
    ],
    exact: [
      "Only the part after training is scored.",
      `${byLag} of the first channel.`,
      "Every distinct score is tried as a threshold, and each F metric takes its best, found with the labels.",
    ],
    tab: [
      "Only the part after training is scored.",
      "The buffer comes from the median event length.",
      `Each F metric is a mean over ten anomaly ratios, whose thresholds come from the ${pool === "train-and-test" ? "training and test" : "test"} scores.`,
    ],
  }[convention];
  if (window !== undefined) sentences[1] = `The VUS window is ${window} for every series.`;
  return [
    `A program gets a series' training part and gives each step a score. Metrics follow the ${convention} convention.`,
    ...sentences,
  ];
}
