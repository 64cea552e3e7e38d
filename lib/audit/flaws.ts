// What is wrong with a benchmark's own data, whatever the program.
import type { Case } from "../kinds/kind.ts";
import { copiesAmong } from "../ranking/copies.ts";
import { loadCase } from "../run/case-data.ts";
import { type Runner, withFacts } from "../run/open-task.ts";
import { groupBy } from "../system/group.ts";

export interface Flaws {
  /** Groups of cases whose data is identical. */
  copies: string[][];
  /** By flaw, as it completes "cases with": the cases that have it. */
  flaws: Record<string, string[]>;
}

export async function auditFlaws(runner: Runner, cases: Case[]): Promise<Flaws> {
  const { kind } = runner.task;
  const flawsOf = (await kind.auditor?.())?.flaws;
  const found: { flaw: string; id: string }[] = [];
  for (const source of flawsOf ? cases : [])
    for (const flaw of flawsOf?.((await loadCase(kind, source)).data) ?? []) found.push({ flaw, id: source.id });
  const flaws = [...groupBy(found, ({ flaw }) => flaw)].map(([flaw, all]) => [flaw, all.map(({ id }) => id)]);
  return {
    copies: copiesAmong(await withFacts(runner, cases)).map((group) => group.map(({ id }) => id)),
    flaws: Object.fromEntries(flaws),
  };
}
