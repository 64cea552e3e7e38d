import { type Arrays, ndarray } from "../../data/arrays.ts";
import { seeded } from "../../system/random.ts";
import { generateSeries } from "./generate.ts";
import { firstScored } from "./protocol.ts";
import { toSeries } from "./series.ts";
import type { Protocol } from "./spec.ts";

export function trivial(data: Arrays, protocol: Protocol): Record<string, Arrays> {
  const series = toSeries(data);
  const zeros = new Float64Array(series.labels.length - firstScored(series, protocol));
  return {
    random: { scores: ndarray(zeros.map(seeded(0))) },
    constant: { scores: ndarray(zeros) },
    // Most thresholds predict strictly above a score, so one step has to lie below the rest.
    "flag everything": { scores: ndarray(zeros.slice().fill(1, 1)) },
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
