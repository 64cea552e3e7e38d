import type { Tally } from "../metric.ts";
import type { Forecast, RowScore } from "./forecast.ts";
import { meanPercentage, percentageErrors, rootMeanSquare, squaredErrors } from "./gaps.ts";
import { countError, meanTransport, rightMarks } from "./marks.ts";

type Scorers = Record<string, (forecast: Forecast) => RowScore>;

const BY_SEQUENCE: Scorers = {
  otd: meanTransport,
  "rmse-e": countError,
  "rmse-dt": rootMeanSquare,
  "smape-dt": meanPercentage,
};
const BY_EVENT: Scorers = { accuracy: rightMarks, rmse: squaredErrors, smape: percentageErrors };

/** A metric of a checked forecast, with one item a sequence. Its weight is 1, or its length where events are pooled. */
export function tallyForecast(forecast: Forecast, metric: string): Tally {
  const { lengths } = forecast;
  const score = (BY_SEQUENCE[metric] ?? BY_EVENT[metric])(forecast);
  const sums = new Float64Array(lengths.length);
  for (let row = 0, from = 0; row < lengths.length; from += lengths[row++])
    sums[row] = score(from, from + lengths[row]);
  return { sums, weights: metric in BY_EVENT ? lengths : new Int32Array(lengths.length).fill(1) };
}
