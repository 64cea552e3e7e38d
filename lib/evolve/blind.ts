// All that a search learns of a program passes through here. Case ids and file names can hold the answers.

import { overallBetter } from "../ranking/aggregation.ts";
import { type CaseResult, messageAbout } from "../run/results.ts";
import type { Task } from "../task/task.ts";
import type { Verdict } from "./attempt.ts";
import { masked } from "./mask.ts";
import type { Validated } from "./objective.ts";

const MOST_REASON = 1500;
const FOLDERS =
  /(?<=")(?:[A-Za-z]:)?[\\/][^"\n]{0,500}[\\/]|(?<![\w.)\]])(?:[A-Za-z]:)?(?:[\\/][\w.@+~-]{1,255}){1,50}[\\/]/g;

/**
 * A figure where higher is better, as a positive number in the same order. Other searches score a crash 0.
 *
 * @example fitnessOf(0.4) // 1.4
 * @example fitnessOf(-3) // 0.25, for an error of 3
 */
export function fitnessOf(signed: number): number {
  return signed >= 0 ? 1 + signed : 1 / (1 - signed);
}

/** A failure, with its paths cut to file names and its middle left out where it is long. */
export function failed(message: string): Verdict {
  const text = message.replace(FOLDERS, "");
  const reason =
    text.length > MOST_REASON ? `${text.slice(0, MOST_REASON / 3)} … ${text.slice((-2 * MOST_REASON) / 3)}` : text;
  return { status: "failed", reason };
}

/** With the program's `source`, the data that the message may quote is masked. */
export function failedCase({ status, message }: Pick<CaseResult, "status" | "message">, source?: string): Verdict {
  const text = (messageAbout("the program", { message, case: "a case" }) ?? "").replace(FOLDERS, "");
  return failed(source === undefined || status === "timeout" ? text : masked(text, source, status !== "error"));
}

export function verdictOf(task: Task, { score, families, groups, seconds }: Validated): Verdict {
  const [metric] = task.metrics;
  if (score === null || !Number.isFinite(score)) return failed(`${metric.title} is undefined for the program's output`);
  const types = Object.entries(groups).filter(([name]) => !(name in families));
  return {
    status: "scored",
    score,
    fitness: fitnessOf(overallBetter(task, metric) === "higher" ? score : -score),
    families: Object.values(families).map((scores) => scores[metric.id]),
    groups: Object.fromEntries(types.map(([name, scores]) => [name, scores[metric.id]])),
    seconds,
  };
}
