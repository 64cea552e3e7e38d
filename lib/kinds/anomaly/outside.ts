// Results that were made outside Podium.
import { type Arrays, ndarray, sliceRows } from "../../data/arrays.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import type { Reading } from "../../data/reading.ts";
import { isTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";
import { readColumns } from "./labels.ts";
import { checkedScores, firstScored } from "./protocol.ts";
import { toSeries, trainingPart } from "./series.ts";
import type { Protocol } from "./spec.ts";

/** TSB-AD's tables end with these facts about each series. */
export const CASE_COLUMNS = [
  "ts_len",
  "anomaly_len",
  "num_anomaly",
  "avg_anomaly_len",
  "anomaly_ratio",
  "point_anomaly",
  "seq_anomaly",
];

/** A detector's scores for one series: a `.npy` file as TSB-AD's runner writes it, or a table. */
export async function readOutput(
  file: DataFile,
  data: Arrays,
  protocol: Protocol,
  covers: "whole" | "test",
  reading: Reading = {},
): Promise<Arrays> {
  const series = toSeries(data);
  const pooled = protocol.pool === "train-and-test";
  const first = firstScored(series, protocol);
  if (covers === "test" && series.train > 0 && (first === 0 || pooled))
    throw new InputError(`${shownFile(file)}: this task needs scores for the training part too, and these have none`);
  const lengths = { whole: series.labels.length, test: series.labels.length - series.train };
  const read = isTable(file)
    ? ndarray((await readColumns(file, ["score"], reading, lengths[covers])).score.cells)
    : await (await import("../../data/formats/npy.ts")).readNpy(file);
  if (read.data.length !== lengths[covers] || read.shape[0] !== lengths[covers]) {
    throw new InputError(
      `${shownFile(file)}: scores of shape (${read.shape.join(", ")}), but they are said to cover ${covers === "whole" ? "the whole series" : "the test part"}. The series has ${lengths.whole} steps, and its test part ${lengths.test}`,
    );
  }
  const scores = checkedScores(read, lengths[covers]);
  if (covers === "test" && series.train > 0) return { scores };
  return {
    scores: sliceRows(scores, first),
    ...(pooled && { trainScores: trainingPart({ values: scores, train: series.train }) }),
  };
}
