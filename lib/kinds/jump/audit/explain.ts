import type { DataFile } from "../../../data/find/data-file.ts";
import { crossEntropy, rateRmse } from "../../../metrics/jump/distances.ts";
import { withDiagonal } from "../../../metrics/jump/rates.ts";
import { meanRates } from "../../../metrics/jump/score.ts";
import type { Working } from "../../auditor.ts";
import type { ScoreOptions } from "../../score-options.ts";
import { readScoreFile } from "../score-file.ts";
import type { Estimate } from "./inputs.ts";
import { distancesOf } from "./mistakes.ts";

export async function explain(file: DataFile, options: ScoreOptions): Promise<Working[]> {
  const { estimates, initial, times, paths, ...given } = await readScoreFile(file, options);
  const truth = given.truth && withDiagonal(given.truth);
  const estimate = withDiagonal(meanRates(estimates));
  const steps: Working[] = truth ? [byRate(truth, estimate, estimates.length > 1)] : [];
  if (truth && estimates.length > 1) {
    steps.push({
      title: "Batches",
      note: "rate-rmse is the mean of the column.",
      columns: ["batch", "rate-rmse"],
      rows: estimates.map((each, at) => [at + 1, rateRmse(truth, each)]),
    });
  }
  const { truth: p, estimate: q } = initial ?? {};
  if (p && q) {
    steps.push({
      title: "Initial distribution",
      note: "The last column sums to the cross-entropy.",
      columns: ["state", "true", "estimated", "cross-entropy"],
      rows: p.map((value, state) => [state, value, q[state], crossEntropy([value], [q[state]])]),
    });
  }
  const distances = [...(truth && p ? ["hellinger-models"] : []), ...(paths ? ["hellinger-paths"] : [])];
  if (q && times && distances.length > 0) {
    const columns = distances.map((id) => distancesOf(id, { truth, estimate, initial, times, paths } as Estimate));
    steps.push({
      title: "Times",
      note: "Each distance is the mean of its column.",
      columns: ["time", ...distances],
      rows: times.map((time, at) => [String(time), ...columns.map((column) => column[at])]),
    });
  }
  return steps;
}

function byRate(truth: number[][], estimate: number[][], batches: boolean): Working {
  const total = rateRmse(truth, estimate);
  const count = truth.length * (truth.length - 1);
  const rows = truth.flatMap((row, from) =>
    row
      .map((rate, to) => [
        from,
        to,
        rate,
        estimate[from][to],
        total && (estimate[from][to] - rate) ** 2 / count / total,
      ])
      .toSpliced(from, 1),
  );
  const id = batches ? "rate-rmse-of-mean" : "rate-rmse";
  return {
    title: "Rates",
    note: `The last column splits ${id} by the squared errors, and sums to it. The diagonal plays no part.`,
    columns: ["from", "to", "true", batches ? "mean estimate" : "estimated", id],
    rows: rows.sort((a, b) => b[4] - a[4]),
  };
}
