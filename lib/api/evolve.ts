import { join } from "node:path";
import { type EvaluatorOptions, writeEvaluator } from "../evolve/evaluator.ts";
import { type Evolution, runEvolution } from "../evolve/evolve.ts";
import { starterAsBegun } from "../evolve/folder.ts";
import type { Limits } from "../evolve/limits.ts";
import { type StartOptions, startingProgram } from "../evolve/start.ts";
import { attemptLine, beginLine } from "../evolve/text/search.ts";
import { withoutUndefined } from "../system/group.ts";
import { type TargetOptions, targetsOf, withTasks } from "./targets.ts";

type Settings = Omit<Evolution, "targets" | "start" | "folder" | "limits" | "callSeconds">;

export interface EvolveOptions
  extends TargetOptions,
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
  return withTasks(
    given,
    { ...options, onProgress: (progress) => progress.unit === "bytes" && options.onProgress?.(progress) },
    async (tasks) => {
      const [{ task }] = tasks;
      const ids = tasks.map((each) => each.task.id).join("-");
      const folder = options.out ?? join("runs", `${ids}-${strategy}-${model}`.replace(/[^\w.-]+/g, "-"));
      const limits = {
        iterations,
        minutes: options.maxMinutes,
        tokens: options.maxTokens,
        cost: options.maxCost,
        prices,
      };
      const named = startingProgram(task, options);
      const start = options.from ? named : starterAsBegun(named, folder);
      const targets = {
        search: targetsOf(tasks, "search", { onNotice }, folder),
        holdout: targetsOf(tasks, "holdout", {}, folder),
      };
      const count = targets.search.flatMap(({ cases }) => cases).length;
      const summary = await runEvolution({
        onBegin: (attempts) => onNotice(beginLine(folder, count, attempts)),
        onJudged: (attempt, attempts) => onNotice(attemptLine(attempt, attempts, limits)),
        ...options,
        ...{ targets, start, folder, limits, callSeconds: options.callTimeout },
        onNotice: (notice) => onNotice(`note: ${notice}`),
      });
      return { folder, summary };
    },
  );
}

/** Writes a task's objective into `out` for OpenEvolve, ShinkaEvolve and coding agents, and returns the files. */
export function exportEvaluator(
  given: string,
  out: string,
  options: TargetOptions & StartOptions & EvaluatorOptions = {},
) {
  return withTasks(given, options, (tasks) =>
    writeEvaluator(
      targetsOf(tasks, "search", { onNotice: options.onNotice }),
      startingProgram(tasks[0].task, options),
      out,
      options,
    ),
  );
}
