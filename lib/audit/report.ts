import type { Kind } from "../kinds/kind.ts";
import { KINDS } from "../kinds/registry.ts";
import { loadTasks } from "../task/task.ts";
import { auditKinds, type KindAudit } from "./own.ts";
import { type PublishedFigures, quotedFigures } from "./table-figures.ts";
import { findFaults, type TablesAudit } from "./tables.ts";

/** All that the plain `podium audit` finds, as JSON data. */
export interface AuditReport {
  /** Of Podium's own metrics. What others published has no bearing on it. */
  passed: boolean;
  kinds: KindAudit[];
  tables: TablesAudit;
}

/** Needs no dataset, Python or sandbox. */
export async function auditReport(kinds: Kind[] = KINDS, metrics?: string[]): Promise<AuditReport> {
  const audits = await auditKinds(kinds, metrics);
  const tables = findFaults(onlyOf(metrics, await allQuoted(kinds, false)));
  return { passed: audits.every(({ passed }) => passed), kinds: audits, tables };
}

export function onlyOf(metrics: string[] | undefined, { figures, remarks }: PublishedFigures): PublishedFigures {
  return { figures: figures.filter(({ metric }) => metrics?.includes(metric) ?? true), remarks };
}

export async function allQuoted(kinds: Kind[], outside: boolean): Promise<PublishedFigures> {
  const { tasks, problems } = loadTasks();
  const remarks = problems.map((problem) => `a task is left out: ${problem}`);
  const quoted = await quotedFigures(
    tasks.filter(({ kind }) => kinds.includes(kind)),
    outside,
  );
  return { ...quoted, remarks: [...remarks, ...quoted.remarks] };
}
