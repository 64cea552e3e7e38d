// Results that were made outside Podium.
import { type Arrays, type NdArray, ndarray, sliceRows } from "../../data/arrays.ts";
import { isValue } from "../../data/cells.ts";
import { type DataFile, shownFile } from "../../data/find/data-file.ts";
import { dataColumns, findColumn, isTable, openTable } from "../../data/table.ts";
import { InputError } from "../../system/errors.ts";
import { checkedScores, firstScored } from "./protocol.ts";
import { USUAL_NAMES } from "./score-file.ts";
import { toSeries } from "./series.ts";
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
): Promise<Arrays> {
  const series = toSeries(data);
  const pooled = protocol.pool === "train-and-test";
  const first = firstScored(series, protocol);
  if (covers === "test" && (first === 0 || pooled))
    throw new InputError(`${shownFile(file)}: this task needs scores for the training part too, and these have none`);
  const lengths = { whole: series.labels.length, test: series.labels.length - series.train };
  const read = isTable(file) ? await readColumn(file) : await (await import("../../data/formats/npy.ts")).readNpy(file);
  if (read.data.length !== lengths[covers] || read.shape[0] !== lengths[covers]) {
    throw new InputError(
      `${shownFile(file)}: scores of shape (${read.shape.join(", ")}), but they are said to cover ${covers === "whole" ? "the whole series" : "the test part"}. The series has ${lengths.whole} steps, and its test part ${lengths.test}`,
    );
  }
  const scores = checkedScores(read, lengths[covers]);
  if (covers === "test") return { scores };
  return { scores: sliceRows(scores, first), ...(pooled && { trainScores: sliceRows(scores, 0, series.train) }) };
}

async function readColumn(file: DataFile): Promise<NdArray<Float64Array>> {
  // np.savetxt writes no header.
  const bare = await openTable(file, { header: false });
  if (bare.names.length === 1 && bare.names[0] === "1") {
    const [cells] = (await bare.read({ texts: [0] })).texts;
    if (isValue(cells[0])) return ndarray((await bare.read({ numbers: [0] })).numbers[0]);
  }
  const table = await openTable(file);
  const columns = dataColumns(table);
  const column = columns.length === 1 ? columns[0] : findColumn(table, ...USUAL_NAMES.score);
  if (column === undefined)
    throw new InputError(`${table.file}: no column is named score; it has ${table.names.join(", ")}`);
  return ndarray((await table.read({ numbers: [column] })).numbers[0]);
}
