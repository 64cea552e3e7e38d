export type { AnomalyConvention } from "./metrics/anomaly/catalog.ts";
export { getMetrics, type TsbAdInput } from "./metrics/anomaly/get-metrics.ts";
export { type AnomalyInput, scoreAnomalies } from "./metrics/anomaly/score.ts";
export { autocorrelationWindow } from "./metrics/anomaly/window.ts";
export type { EventConvention } from "./metrics/events/catalog.ts";
export { type EventRows, type EventsInput, scoreEvents } from "./metrics/events/score.ts";
export { type ImputationInput, scoreImputation } from "./metrics/imputation/score.ts";
export { type Derived, describeRates } from "./metrics/jump/derived.ts";
export { type Ratchet, ratchetParameters, ratchetRates } from "./metrics/jump/ratchet.ts";
export { type RatesInput, scoreRateBatches, scoreRates } from "./metrics/jump/score.ts";
export type { Scores } from "./metrics/metric.ts";
export { InputError } from "./system/errors.ts";

/** Each command's code is loaded at its first call, so that a caller of the metrics alone starts quickly. */
function lazy<Module, Name extends keyof Module>(load: () => Promise<Module>, name: Name) {
  type Work = Extract<Module[Name], (...args: never[]) => unknown>;
  return async (...args: Parameters<Work>): Promise<Awaited<ReturnType<Work>>> =>
    ((await load())[name] as Work)(...args) as Awaited<ReturnType<Work>>;
}

export const listTasks = lazy(() => import("./api/tasks.ts"), "listTasks");
export const taskData = lazy(() => import("./api/tasks.ts"), "taskData");
export const newProgram = lazy(() => import("./task/scaffold.ts"), "newProgram");
export const newTask = lazy(() => import("./task/scaffold.ts"), "newTask");
export const newMetric = lazy(() => import("./task/scaffold.ts"), "newMetric");
export const newKind = lazy(() => import("./task/scaffold.ts"), "newKind");
export const run = lazy(() => import("./api/run.ts"), "run");
export const scoreFile = lazy(() => import("./api/score.ts"), "scoreFile");
export const apply = lazy(() => import("./api/apply.ts"), "apply");
export const tryProgram = lazy(() => import("./api/try.ts"), "tryProgram");
export const tryPrograms = lazy(() => import("./api/try.ts"), "tryPrograms");
export const calibrate = lazy(() => import("./api/calibrate.ts"), "calibrate");
export const tryBlind = lazy(() => import("./api/try.ts"), "tryBlind");
export const evolve = lazy(() => import("./api/evolve.ts"), "evolve");
export const exportEvaluator = lazy(() => import("./api/evolve.ts"), "exportEvaluator");
export const compareRuns = lazy(() => import("./api/compare.ts"), "compareRuns");
export const submit = lazy(() => import("./api/submit.ts"), "submit");
export const importResults = lazy(() => import("./api/import.ts"), "importResults");
export const verify = lazy(() => import("./api/verify.ts"), "verify");
export const rank = lazy(() => import("./api/rank.ts"), "rank");
export const formatStandings = lazy(() => import("./views/formats.ts"), "formatStandings");
export const table = lazy(() => import("./api/rank.ts"), "table");
export const versus = lazy(() => import("./api/versus.ts"), "versus");
export const formatVersus = lazy(() => import("./views/formats.ts"), "formatVersus");
export const plot = lazy(() => import("./api/plot.ts"), "plot");
export const trySweep = lazy(() => import("./api/sweep.ts"), "trySweep");
export const site = lazy(() => import("./api/site.ts"), "site");
export const auditMetrics = lazy(() => import("./api/audit.ts"), "auditMetrics");
export const auditFunction = lazy(() => import("./api/audit.ts"), "auditFunction");
export const auditTask = lazy(() => import("./api/audit.ts"), "auditTask");
export const auditConventions = lazy(() => import("./api/audit.ts"), "auditConventions");
export const auditTables = lazy(() => import("./api/audit.ts"), "auditTables");
export type { ApplyOptions } from "./api/apply.ts";
export type { RankOptions, RankResult } from "./api/rank.ts";
export type { RunResult, RunTaskOptions } from "./api/run.ts";
export type { Board, Row, Standings } from "./ranking/standings.ts";
export type { AppliedTable, ApplyResult, HeldColumns } from "./views/apply-text.ts";
