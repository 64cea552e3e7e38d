export { InputError } from "./errors.ts";
export type { AnomalyConvention } from "./metrics/anomaly/catalog.ts";
export { type AnomalyInput, scoreAnomalies } from "./metrics/anomaly/score.ts";
export { autocorrelationWindow } from "./metrics/anomaly/window.ts";
export { type Derived, describeRates } from "./metrics/jump/derived.ts";
export { type Ratchet, ratchetParameters, ratchetRates } from "./metrics/jump/ratchet.ts";
export { type RatesInput, scoreRateBatches, scoreRates } from "./metrics/jump/score.ts";
export type { Scores } from "./metrics/metric.ts";
