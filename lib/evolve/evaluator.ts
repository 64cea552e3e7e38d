// A task's objective as the evaluator of another search: OpenEvolve or ShinkaEvolve.

import { extname, join, resolve } from "node:path";
import { stringify } from "yaml";
import type { Case } from "../kinds/kind.ts";
import type { Runner } from "../run/open-task.ts";
import { lengthOf, type Program } from "../sandbox/program.ts";
import { packageRoot } from "../system/paths.ts";
import { writeNew } from "../task/scaffold.ts";
import type { Task } from "../task/task.ts";
import { MOST_CHARACTERS } from "./edit.ts";
import { candidateOf, type JudgeOptions, judgeProgram } from "./judge.ts";
import { describeProblem, viewOf } from "./prompt.ts";
import { startingProgram } from "./start.ts";
import { render, templateText } from "./template.ts";

/** Both searches put all of this into their prompts. */
export interface BlindResult {
  correct: boolean;
  /** Positive and greater for a better program; 0 for one that fails. */
  combined_score: number;
  metrics: Record<string, number>;
  feedback: string;
}

export async function blindResult(
  { pool, task }: Runner,
  program: Program,
  cases: Case[],
  options: JudgeOptions,
): Promise<BlindResult> {
  const source = program.files[program.main];
  const starter = startingProgram(task, { language: program.language });
  const control = candidateOf(starter, starter.files[starter.main]);
  const verdict = await judgeProgram(pool, task, candidateOf(program, source), control, cases, options);
  const length = lengthOf(source);
  const feedback = render("outcome.md", { ...viewOf({ number: 0, elapsed: 0, length, verdict }), detail: true }).trim();
  if (verdict.status !== "scored") return { correct: false, combined_score: 0, metrics: {}, feedback };
  const metrics = { score: verdict.score, lines: length.lines, seconds: verdict.seconds };
  return { correct: true, combined_score: verdict.fitness, metrics, feedback };
}

/** Writes the evaluator, the starting program and a configuration for each search, and returns their paths. */
export function writeEvaluator(task: Task, start: Program, folder: string, flags: string[]): string[] {
  const suffix = extname(candidateOf(start, "").main);
  const problem = describeProblem(task, start);
  // The searches start the evaluator from folders of their own, so it takes this one's view of the data with it.
  const call = {
    command: [process.execPath, join(packageRoot, "bin/podium.js"), "try", task.file, "--blind", ...flags],
    cwd: process.cwd(),
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => /^PODIUM_(DATA|CACHE|PYTHON)$/.test(name))),
  };
  const files = {
    // A JSON string is also a Python string.
    "evaluate.py": templateText("evaluate.py").replace('"{}"', () => JSON.stringify(JSON.stringify(call))),
    [`initial${suffix}`]: start.files[start.main],
    "openevolve.yaml": stringify({
      language: start.language,
      file_suffix: suffix,
      // OpenEvolve drops a longer program without scoring it, and its own limit is 10,000 characters.
      max_code_length: MOST_CHARACTERS,
      // Its client does not start without a key, though a local server needs none.
      ...(!process.env.OPENAI_API_KEY && { llm: { api_key: "none" } }),
      prompt: { system_message: problem },
      evaluator: { cascade_evaluation: false, timeout: 3600 },
    }),
    ...(start.language === "python" && {
      "shinka.yaml": stringify({ evo_config: { task_sys_msg: problem, use_text_feedback: true } }),
    }),
  };
  return writeNew(Object.fromEntries(Object.entries(files).map(([name, text]) => [resolve(folder, name), text])));
}
