import { join } from "node:path";
import { writeEvaluator } from "../evolve/evaluator.ts";
import { type Evolution, runEvolution } from "../evolve/evolve.ts";
import type { Limits } from "../evolve/limits.ts";
import { validationCases } from "../evolve/objective.ts";
import { type StartOptions, startingProgram } from "../evolve/start.ts";
import { attemptLine, beginLine } from "../evolve/text/search.ts";
import { withoutUndefined } from "../system/group.ts";
import { type CommonOptions, withTask } from "./open.ts";

type Settings = Omit<Evolution, "task" | "cases" | "start" | "folder" | "limits" | "callSeconds">;

export interface EvolveOptions
  extends CommonOptions,
    StartOptions,
    Partial<Settings>,
    Partial<Pick<Limits, "iterations" | "prices">> {
  model: string;
  /** The run's folder. */
  out?: string;
  maxMinutes?: number;
  maxTokens?: number;
  maxCost?: number;
  callTimeout?: number;
}

export const EVOLVE_DEFAULTS = {
  strategy: "loop",
  islands: 3,
  seed: 0,
  iterations: 100,
  promptTokens: 100_000,
  callTimeout: 600,
  retries: 6,
} as const;

/** Improves a program with a language model, or resumes the search in the folder. Each attempt is told to `onNotice`. */
export function evolve(given: string, chosen: EvolveOptions) {
  const options = { ...EVOLVE_DEFAULTS, ...withoutUndefined(chosen) };
  const { strategy, model, iterations, prices, onNotice = () => {} } = options;
  return withTask(
    given,
    { ...options, onProgress: (progress) => progress.unit === "bytes" && options.onProgress?.(progress) },
    async (open) => {
      const { task, pool } = open;
      const folder = options.out ?? join("runs", `${task.id}-${strategy}-${model}`.replace(/[^\w.-]+/g, "-"));
      const limits = {
        iterations,
        minutes: options.maxMinutes,
        tokens: options.maxTokens,
        cost: options.maxCost,
        prices,
      };
      const start = startingProgram(task, options);
      const cases = { search: validationCases(open, "search", onNotice), holdout: validationCases(open, "holdout") };
      const summary = await runEvolution(pool, {
        onBegin: (attempts) => onNotice(beginLine(folder, cases.search.length, attempts)),
        onJudged: (attempt, attempts) => onNotice(attemptLine(attempt, attempts, limits)),
        ...options,
        ...{ task, cases, start, folder, limits, callSeconds: options.callTimeout },
        onNotice: (notice) => onNotice(`note: ${notice}`),
      });
      return { folder, summary };
    },
  );
}

/** Writes a task's objective into `out` as an evaluator for OpenEvolve and ShinkaEvolve, and returns the files. */
export function exportEvaluator(
  given: string,
  out: string,
  options: CommonOptions & StartOptions & { timeout?: number } = {},
) {
  return withTask(given, options, async (open) => {
    validationCases(open, "search", options.onNotice); // missing data is best reported now
    const flags = [`--timeout=${options.timeout ?? 60}`, ...(options.jobs ? [`--jobs=${options.jobs}`] : [])];
    return writeEvaluator(open.task, startingProgram(open.task, options), out, flags);
  });
}
