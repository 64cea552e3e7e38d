export { InputError } from "./errors.ts";
export type { AnomalyConvention } from "./metrics/anomaly/catalog.ts";
export { type AnomalyInput, scoreAnomalies } from "./metrics/anomaly/score.ts";
export { autocorrelationWindow } from "./metrics/anomaly/window.ts";
export type { Scores } from "./metrics/metric.ts";
