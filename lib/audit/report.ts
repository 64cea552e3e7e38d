import type { Kind } from "../kinds/kind.ts";
import { KINDS } from "../kinds/registry.ts";
import { InputError } from "../system/errors.ts";
import { naturalOrder } from "../system/names.ts";
import { taskFiles } from "../task/find.ts";
import { loadTask, type Task } from "../task/task.ts";
import { auditMetrics, type KindAudit } from "./own.ts";
import { type Figures, quotedFigures } from "./table-figures.ts";
import { auditTables, type TablesAudit } from "./tables.ts";

/** All that the plain `podium audit` finds, as JSON data. */
export interface AuditReport {
  /** Of Podium's own metrics. What others published has no bearing on it. */
  passed: boolean;
  kinds: KindAudit[];
  tables: TablesAudit;
}

/** Needs no dataset, Python or sandbox. */
export async function auditReport(kinds = KINDS, metrics?: string[]): Promise<AuditReport> {
  const audits = await auditMetrics(kinds, metrics);
  const tables = auditTables(onlyOf(metrics, await allQuoted(kinds, false)));
  return { passed: audits.every(({ passed }) => passed), kinds: audits, tables };
}

export function onlyOf(metrics: string[] | undefined, { figures, remarks }: Figures): Figures {
  return { figures: figures.filter(({ metric }) => metrics?.includes(metric) ?? true), remarks };
}

/** Every task of these kinds. One that cannot be read is left out, with a remark. */
export function readTasks(kinds: Kind[]): { tasks: Task[]; remarks: string[] } {
  const remarks: string[] = [];
  const tasks = [...taskFiles()].flatMap(([id, file]) => {
    try {
      return loadTask(file);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      remarks.push(`the task ${id} is left out: ${error.message}`);
      return [];
    }
  });
  const sorted = tasks.sort((a, b) => naturalOrder(a.id, b.id));
  return { tasks: sorted.filter(({ kind }) => kinds.includes(kind)), remarks };
}

export async function allQuoted(kinds: Kind[], outside: boolean): Promise<Figures> {
  const { tasks, remarks } = readTasks(kinds);
  const quoted = await quotedFigures(tasks, outside);
  return { ...quoted, remarks: [...remarks, ...quoted.remarks] };
}
