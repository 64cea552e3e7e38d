import type { Forecast, RowScore } from "./forecast.ts";

/** OpenFIM's guard: two gaps that sum to no more than this have no relative error. */
const LEAST_SUM = 1e-9;

/** The sum of a row's squared gap errors. */
export function squaredErrors({ truth, predicted }: Forecast): RowScore {
  return (from, to) => {
    let sum = 0;
    for (let i = from; i < to; i++) sum += (predicted.gaps[i] - truth.gaps[i]) ** 2;
    return sum;
  };
}

/** The sum of a row's symmetric percentage errors, 200·|ĝ − g| / (ĝ + g). */
export function percentageErrors({ truth, predicted }: Forecast): RowScore {
  return (from, to) => {
    let sum = 0;
    for (let i = from; i < to; i++) {
      const both = predicted.gaps[i] + truth.gaps[i];
      if (both > LEAST_SUM) sum += Math.abs(predicted.gaps[i] - truth.gaps[i]) / both;
    }
    return 200 * sum;
  };
}

/** `rmse-dt`: the root is taken for each row, before rows are averaged. */
export function rootMeanSquare(forecast: Forecast): RowScore {
  const squares = squaredErrors(forecast);
  return (from, to) => Math.sqrt(squares(from, to) / (to - from));
}

/** `smape-dt`: a row's mean symmetric percentage error. */
export function meanPercentage(forecast: Forecast): RowScore {
  const percentages = percentageErrors(forecast);
  return (from, to) => percentages(from, to) / (to - from);
}
