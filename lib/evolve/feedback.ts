import type { Program } from "../sandbox/program.ts";
import type { Task } from "../task/task.ts";
import type { Attempt, Judged } from "./attempt.ts";
import { scoring } from "./problem.ts";
import { viewer } from "./prompt.ts";
import { loadTemplates } from "./template.ts";

/** Other searches put all of this into their prompts. */
export interface BlindResult {
  correct: boolean;
  /** Positive and greater for a better program; 0 for one that fails. */
  combined_score: number;
  metrics: Record<string, number>;
  feedback: string;
}

/** The last of a run's attempts, beside the earlier ones. */
export function blindResult(task: Task, program: Program, attempts: Attempt[]): BlindResult {
  const attempt = attempts.at(-1) as Judged;
  const { verdict, length } = attempt;
  const feedback = loadTemplates()("outcome", {
    ...scoring(task, program),
    ...viewer(attempts)(attempt),
    detail: true,
  });
  if (verdict.status !== "scored") return { correct: false, combined_score: 0, metrics: {}, feedback };
  const metrics = { score: verdict.score, lines: length?.lines as number, seconds: verdict.seconds };
  return { correct: true, combined_score: verdict.fitness, metrics, feedback };
}
