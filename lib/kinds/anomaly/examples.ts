import { type Arrays, columnOf, ndarray, sliceRows } from "../../data/arrays.ts";
import { seeded } from "../../system/random.ts";
import { bandsOf } from "../bands.ts";
import type { Panel } from "../kind.ts";
import { generateSeries } from "./generate.ts";
import { firstScored } from "./protocol.ts";
import { toSeries } from "./series.ts";
import type { Protocol } from "./spec.ts";

const MOST_CHANNELS_DRAWN = 3;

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

export function picture(data: Arrays, { scores }: Arrays, protocol: Protocol): Panel[] {
  const series = toSeries(data);
  const from = firstScored(series, protocol);
  const values = sliceRows(series.values, from);
  const bands = bandsOf(series.labels.subarray(from));
  const lines = Array.from({ length: Math.min(values.shape[1], MOST_CHANNELS_DRAWN) }, (_, at) => ({
    name: `channel ${at + 1}`,
    values: columnOf(values, at),
  }));
  return [
    { type: "lines", title: "The series, with labelled anomalies shaded", lines, bands },
    { type: "lines", title: "The program's scores", lines: [{ name: "score", values: scores.data }], bands },
  ];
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
