import type { DataFile } from "../../../data/find/data-file.ts";
import { errorTallies, IMPUTATION_METRICS } from "../../../metrics/imputation/catalog.ts";
import { errorSums } from "../../../metrics/imputation/errors.ts";
import { pooledValue } from "../../../metrics/metric.ts";
import type { Working } from "../../auditor.ts";
import type { ScoreOptions } from "../../score-options.ts";
import { readScoreFile } from "../score-file.ts";

const WORST_SHOWN = 10;

export async function explain(file: DataFile, options: ScoreOptions): Promise<Working[]> {
  const { truth, prediction, mask, lengths, names, place } = await readScoreFile(file, options);
  let end = 0;
  const sums = errorSums(
    truth,
    prediction,
    Uint8Array.from(mask),
    (lengths ?? [truth.length]).map((length) => (end += length)),
  );
  const tallies = errorTallies(sums, "pooled");
  const metrics = IMPUTATION_METRICS.filter(({ id }) => options.metrics?.includes(id) ?? true);
  const totals = Object.values(sums).map((column: Float64Array) => column.reduce((a, b) => a + b));
  const error = (at: number) => Math.abs(prediction[at] - truth[at]);
  const worst: number[] = [];
  for (let at = 0; at < truth.length; at++) {
    if (mask[at] !== 1 || Number.isNaN(truth[at]) || error(at) <= error(worst[WORST_SHOWN - 1])) continue;
    worst.push(at);
    worst.sort((a, b) => error(b) - error(a)).splice(WORST_SHOWN);
  }
  return [
    {
      title: "Sums",
      note: `mae is Σ|e| / cells, mse is Σe² / cells, rmse is its root, and mre is Σ|e| / Σ|truth|.${names ? " Each metric is the mean of its column." : ""}`,
      columns: ["series", "cells", "Σ|e|", "Σe²", "Σ|truth|", ...metrics.map(({ id }) => id)],
      rows: (names ?? ["all"]).map((name, at) => [
        name,
        ...Object.values(sums).map((column) => column[at]),
        ...metrics.map((metric) => pooledValue(metric, tallies[metric.id].sums[at], tallies[metric.id].weights[at])),
      ]),
    },
    {
      title: "Largest errors",
      columns: ["cell", "truth", "prediction", "share of Σ|e|", "share of Σe²"],
      rows: worst.map((at) => [
        place(at).trim(),
        truth[at],
        prediction[at],
        error(at) / totals[1] || 0,
        error(at) ** 2 / totals[2] || 0,
      ]),
    },
  ];
}
