// All that a search learns of a program passes through here. Case ids and file names can hold the answers.

import { sum } from "simple-statistics";
import { meanOf } from "../ranking/aggregation.ts";
import { type CaseResult, messageAbout } from "../run/results.ts";
import { groupBy } from "../system/group.ts";
import type { Verdict } from "./attempt.ts";
import { masked } from "./mask.ts";
import type { Validation } from "./objective.ts";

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

export function failedCase({ status, message }: Pick<CaseResult, "status" | "message">, source?: string): Verdict {
  const text = (messageAbout("the program", { message, case: "a case" }) ?? "").replace(FOLDERS, "");
  return failed(source === undefined || status === "timeout" ? text : masked(text, source, status !== "error"));
}

/** With the program's `source`, the data that a failure may quote is masked. */
export function verdictOf({ score, resamples, tasks, failure }: Validation, source?: string): Verdict {
  const [{ metric, better }] = tasks;
  if (failure) return failedCase(failure, source);
  if (score === null || !Number.isFinite(score)) return failed(`${metric} is undefined for the program's output`);
  const types = tasks.flatMap(({ groups, families }) => Object.entries(groups).filter(([name]) => !(name in families)));
  const byType = [...groupBy(types, ([name]) => name)].map(([name, all]) => {
    const values = all.flatMap(([, scores]) => scores[metric] ?? []);
    return [name, values.length > 0 ? meanOf(values) : null];
  });
  return {
    status: "scored",
    score,
    resamples,
    fitness: fitnessOf(better === "higher" ? score : -score),
    families: tasks.flatMap(({ families }) => Object.values(families).map((scores) => scores[metric])),
    groups: Object.fromEntries(byType),
    seconds: sum(tasks.map(({ seconds }) => seconds)),
  };
}
