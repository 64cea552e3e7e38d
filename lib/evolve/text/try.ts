import { duration, figure, printable, styled, textTable } from "../../cli/terminal.ts";
import type { Case } from "../../kinds/kind.ts";
import { overallBetter, type Summary } from "../../ranking/aggregation.ts";
import { failureMessage } from "../../run/results.ts";
import type { Task } from "../../task/task.ts";
import type { Part, Validated } from "../objective.ts";

export interface TryReport {
  task: Task;
  part: Part;
  cases: Case[];
  run: Validated;
}

const DIGITS = 4;

const betterOf = (task: Task) => overallBetter(task, task.metrics[0]);

export function tryJson({ task, part, cases, run }: TryReport): object {
  const { program, score, overall, families, groups, seconds, length, sandboxed } = run;
  const results = cases.map(({ id, family, group }) => {
    const result = run.cases.get(id);
    const message = result?.message && failureMessage(program.main, id, result);
    return [id, { family, group, status: result?.status, metrics: result?.metrics, seconds: result?.seconds, message }];
  });
  return {
    task: task.id,
    part,
    program: program.name,
    params: program.params,
    metric: task.metrics[0].id,
    aggregate: task.aggregate,
    better: betterOf(task),
    score,
    overall,
    families,
    groups,
    seconds,
    length,
    sandboxed,
    cases: Object.fromEntries(results),
  };
}

export function tryText({ task, part, cases, run }: TryReport): string[] {
  const table = (heading: string, key: "family" | "group", means: Summary["families"]) => {
    const rows = Object.entries(means).map(([name, scores]) => [
      name,
      String(cases.filter((each) => each[key] === name).length),
      ...task.metrics.map(({ id }) => figure(scores[id], DIGITS)),
    ]);
    return rows.length > 0
      ? ["", ...textTable([[heading, "cases", ...task.metrics.map(({ id }) => id)], ...rows], "l")]
      : [];
  };
  const [first, ...others] = task.metrics.map(({ id }) => `${id} ${figure(run.overall[id], DIGITS)}`);
  const skill = task.aggregate === "skill" ? `, as skill against ${task.reference}` : "";
  return [
    printable(`${run.program.name} on ${cases.length} validation cases of ${task.id} (the ${part} part)`),
    ...table("family", "family", run.families),
    ...table("type", "group", run.groups),
    "",
    `${styled("bold", `score   ${first}`)}${skill} (${betterOf(task)} is better)`,
    ...(others.length > 0 ? [`others  ${others.join(", ")}`] : []),
    `time    ${duration(run.seconds)} in the program`,
    `length  ${run.length.lines} lines, ${run.length.characters} characters`,
  ];
}
