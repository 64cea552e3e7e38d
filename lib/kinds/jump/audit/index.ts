import type { Arrays } from "../../../data/arrays.ts";
import { digestArrays } from "../../../data/digest.ts";
import { rateRmse } from "../../../metrics/jump/distances.ts";
import { meanRates } from "../../../metrics/jump/score.ts";
import type { Scores } from "../../../metrics/metric.ts";
import type { Auditor } from "../../auditor.ts";
import { matrixOf, rowsOf, toProcess } from "../sample.ts";
import type { Dataset, Protocol } from "../spec.ts";
import { explain } from "./explain.ts";
import { withTheDiagonal } from "./mistakes.ts";
import { ofDerived, ofEstimates } from "./suites.ts";

const rateError =
  (error: (truth: number[][], estimate: number[][]) => number) =>
  (data: Arrays, prediction: Arrays): Scores => ({
    "rate-rmse": data.rates ? error(rowsOf(data.rates), toProcess(prediction).rates) : null,
  });

export const auditor: Auditor<Protocol, Dataset> = {
  suites: [ofEstimates, ofDerived],
  explain,
  readings: () => ({
    "mean over batches": {},
    // OpenFIM's headline figure. Batches of one process are the cases with the same true matrix.
    "of the mean matrix": {
      merge: {
        key: (data) => digestArrays(data.rates ? { rates: data.rates } : data),
        predictions: (all) => ({ ...all[0], rates: matrixOf(meanRates(all.map(({ rates }) => rowsOf(rates)))) }),
      },
      score: rateError(rateRmse),
    },
    "with the diagonal": { score: rateError((truth, estimate) => withTheDiagonal({ truth, estimate })) },
  }),
};
