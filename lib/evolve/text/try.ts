import { duration, figure } from "../../system/figures.ts";
import { paragraphs, printable, styled, textTable } from "../../views/text.ts";
import type { Part, Validated } from "../objective.ts";

const DIGITS = 4;

export function tryText(
  run: Validated & { task: string; part: Part; aggregate: string; reference?: string; better: string },
): string[] {
  const [ids, cases] = [Object.keys(run.overall), Object.values(run.cases)];
  const table = (heading: string, key: "family" | "group", means: Validated["families"]) => {
    const rows = Object.entries(means).map(([name, scores]) => [
      name,
      String(cases.filter((each) => each[key] === name).length),
      ...ids.map((id) => figure(scores[id], DIGITS)),
    ]);
    return rows.length > 0 ? textTable([[heading, "cases", ...ids], ...rows], "l") : [];
  };
  const [first, ...others] = ids.map((id) => `${id} ${figure(run.overall[id], DIGITS)}`);
  const skill = run.aggregate === "skill" ? `, as skill against ${run.reference}` : "";
  return paragraphs([
    [printable(`${run.program} on ${cases.length} validation cases of ${run.task} (the ${run.part} part)`)],
    table("family", "family", run.families),
    table("type", "group", run.groups),
    [
      `${styled("bold", `score   ${first}`)}${skill} (${run.better} is better)`,
      ...(others.length > 0 ? [`others  ${others.join(", ")}`] : []),
      `time    ${duration(run.seconds)} in the program`,
      ...(run.length.lines > 0 ? [`length  ${run.length.lines} lines, ${run.length.characters} characters`] : []),
    ],
  ]);
}
