import { overallBetter } from "../ranking/aggregation.ts";
import { spelledIn } from "../sandbox/launch.ts";
import { PROGRAM_LIBRARIES } from "../sandbox/node/libraries.ts";
import type { Program } from "../sandbox/program.ts";
import type { Task } from "../task/task.ts";
import type { Attempt } from "./attempt.ts";
import { splitBlocks } from "./blocks.ts";
import { answerOf } from "./edit.ts";
import { render } from "./template.ts";

export interface Prompt {
  system: string;
  user: string;
}

/** Code takes more tokens a character than prose, so this errs on the high side. */
const CHARACTERS_A_TOKEN = 3;
const MOST_IDEA = 200;
const MOST_REPLY_SHOWN = 12_000;

export function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_A_TOKEN);
}

/** The problem, in words. A task's own title and description name its data, so neither is used. */
export function describeProblem(task: Task, { language, files, main }: Program): string {
  const [metric] = task.metrics;
  return render("problem.md", {
    kind: task.kind.title.toLowerCase(),
    python: language === "python",
    entry: spelledIn(language, task.kind.contract.name),
    contract: task.kind.contract.summary.replace(/\b[a-z]+(?:_[a-z]+)+\b/g, (name) => spelledIn(language, name)),
    libraries: PROGRAM_LIBRARIES.join(", "),
    metric: { title: metric.title, better: metric.better },
    skill: task.aggregate === "skill",
    better: overallBetter(task, metric) === "higher" ? "Higher" : "Lower",
    blocks: splitBlocks(files[main]).length > 1,
  }).trim();
}

/** The first line of prose in a reply, where the model is asked to state its idea. */
export function ideaOf({ reply }: Attempt): string {
  const lines = answerOf(reply?.text ?? "").split("\n", 5);
  const first = lines.find((line) => line.trim() && !line.startsWith("FROM:")) ?? "";
  return /^\s*(```|<<<<<)/.test(first)
    ? ""
    : first
        .replace(/[\p{C}\s]+/gu, " ")
        .slice(0, MOST_IDEA)
        .trim();
}

/** What a template may show of an attempt. */
export function viewOf(attempt: Attempt) {
  const { number, parent, source, length, verdict, reply } = attempt;
  const scored = verdict?.status === "scored" ? verdict : undefined;
  return {
    ...verdict,
    number,
    parent,
    source,
    lines: length?.lines,
    groups: Object.entries(scored?.groups ?? {}).map(([name, value]) => ({ name, value })),
    // A time would make each prompt differ from run to run, so it is shown only once it matters.
    slowSeconds: scored && scored.seconds >= 5 ? Math.round(scored.seconds) : undefined,
    idea: ideaOf(attempt),
    reply: answerOf(reply?.text ?? "").slice(0, MOST_REPLY_SHOWN),
  };
}
