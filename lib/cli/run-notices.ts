import { failureMessage } from "../run/results.ts";
import type { ScoredRun } from "../run/run-task.ts";
import { abridge } from "../system/errors.ts";
import { groupBy } from "../system/group.ts";

const MOST_FAILURES_SHOWN = 5;

/** Failures, notes on the data and prints, with the cases that share a text listed once. */
export function runNotices(runs: Pick<ScoredRun, "program" | "cases">[], withPrints: boolean): string[] {
  const notes = [...runs[0].cases].flatMap(([id, { notes = [] }]) => notes.map((note) => ({ id, note })));
  const lines = [...groupBy(notes, ({ note }) => note)].map(([note, alike]) => {
    const ids = alike.map(({ id }) => id);
    return `note: ${abridge(ids, 6)}: ${note}`;
  });
  for (const { program, cases } of runs) {
    const failed = [...cases].filter(([, { status }]) => status !== "ok");
    if (failed.length > 0) lines.push("", `${program.name} failed ${failed.length} of ${cases.size} cases:`);
    const kinds = [...groupBy(failed, ([, { status, message }]) => `${status} ${message}`).values()];
    for (const alike of kinds.slice(0, MOST_FAILURES_SHOWN)) {
      const ids = alike.map(([id]) => id);
      const [[, result]] = alike;
      lines.push(`[${result.status}] ${abridge(ids, 3)}`, failureMessage(program.main, ids[0], result));
      if (result.printed && !withPrints)
        lines.push(
          "It last printed:",
          ...result.printed
            .trimEnd()
            .split("\n")
            .slice(-10)
            .map((line) => line.slice(-200)),
        );
    }
    if (kinds.length > MOST_FAILURES_SHOWN)
      lines.push(`and ${kinds.length - MOST_FAILURES_SHOWN} other failures, which --json lists`);
    if (!withPrints) continue;
    for (const [id, { printed }] of cases)
      if (printed) lines.push(`${program.name} printed on ${id}:`, printed.trimEnd());
  }
  return lines;
}
