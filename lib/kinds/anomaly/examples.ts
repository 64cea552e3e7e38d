import { mean } from "simple-statistics";
import { type Arrays, columnOf, ndarray, sliceRows } from "../../data/arrays.ts";
import { seeded } from "../../system/random.ts";
import { generateSeries } from "./generate.ts";
import { firstScored } from "./protocol.ts";
import { filledForward, toSeries, trainingPart } from "./series.ts";
import type { Protocol } from "./spec.ts";

export function trivial(data: Arrays, protocol: Protocol): Record<string, Arrays> {
  const series = toSeries(data);
  const first = filledForward(columnOf(sliceRows(series.values, firstScored(series, protocol)), 0));
  const usual = mean([...filledForward(columnOf(trainingPart(series), 0))]);
  const zeros = new Float64Array(first.length);
  return {
    random: { scores: ndarray(zeros.map(seeded(0))) },
    constant: { scores: ndarray(zeros) },
    // Most thresholds predict strictly above a score, so one step has to lie below the rest.
    "flag everything": { scores: ndarray(zeros.slice().fill(1, 1)) },
    // Many series end with their anomaly, or show it in one channel's raw size.
    position: { scores: ndarray(zeros.map((_, step) => step)) },
    "first channel": { scores: ndarray(first.map((value) => Math.abs(value - usual))) },
  };
}

export function starterData(): Record<string, string> {
  const files = (["mean", "variance", "frequency"] as const).map((anomaly, at) => {
    const { values, labels } = generateSeries({
      format: "generated",
      base: "periodic",
      anomaly,
      steps: 1500,
      seeds: [at],
    });
    const rows = Array.from(labels, (label, step) => `${values.data[step].toFixed(4)},${label}\n`);
    return [`series-${at + 1}.csv`, `value,label\n${rows.join("")}`];
  });
  return Object.fromEntries(files);
}
