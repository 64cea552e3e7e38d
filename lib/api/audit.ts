import { resolve } from "node:path";
import { type AgainstOptions, auditTarget } from "../audit/against.ts";
import { auditDeclared } from "../audit/declared.ts";
import { auditFlaws } from "../audit/flaws.ts";
import { compareConventions } from "../audit/readings.ts";
import { allQuoted, auditReport, onlyOf } from "../audit/report.ts";
import { kindsNamed } from "../audit/subjects.ts";
import { type FileOptions, fileFigures, quotedFigures } from "../audit/table-figures.ts";
import { findFaults } from "../audit/tables.ts";
import { readTarget } from "../audit/target.ts";
import { auditTrivial } from "../audit/trivial.ts";
import { fileAt } from "../data/find/files.ts";
import { readOthers } from "../ranking/run-report.ts";
import { choosePrograms } from "../run/programs.ts";
import type { RunOptions } from "../run/run-program.ts";
import type { ProgramOptions } from "../sandbox/program.ts";
import { InputError, needNamed, unknownName } from "../system/errors.ts";
import { ROLES } from "../task/baselines.ts";
import { loadTask, loadTasks } from "../task/task.ts";
import { type CommonOptions, casesHere, checkOptions, withTask } from "./open.ts";

/** Only these metrics, and only this kind. */
type Choice = { metric?: string[]; kind?: string };
type TaskOptions = CommonOptions & RunOptions & Choice & Pick<ProgramOptions, "include" | "params">;

function checkMetrics(
  { metric = [], kind }: Choice,
  known: { id: string }[] = kindsNamed(kind).flatMap(({ metrics }) => metrics),
): void {
  for (const id of metric) needNamed("metric", id, known);
}

/** Podium's own metrics against the reference vectors, and the tables that ship with its tasks. */
export async function auditMetrics(options: Choice = {}) {
  const kinds = kindsNamed(options.kind);
  const report = await auditReport(kinds, options.metric);
  const checked = report.kinds.flatMap(({ conformance }) => conformance.map(({ metric }) => ({ id: metric })));
  checkMetrics(options, [...kinds.flatMap(({ metrics }) => metrics), ...checked]);
  return report;
}

/** Which convention someone's function matches. It is given as `file:function` or `module:function`. */
export function auditFunction(
  target: string,
  options: Partial<AgainstOptions> & ProgramOptions & { metric: string; trials?: number; timeout?: number },
) {
  checkOptions(options);
  const { seed = 0, trials = 150, out = ".", timeout = 20 } = options;
  return auditTarget(readTarget(target, options), { ...options, cases: trials, seed, out, seconds: timeout });
}

/** What predictions without skill score on a task, the flaws in its data, and whether its own metrics are sound. */
export function auditTask(given: string, options: TaskOptions = {}) {
  return withTask(given, options, async (open) => {
    checkMetrics(options, open.task.metrics);
    const cases = casesHere(open, options);
    const own = (await auditDeclared(open.task, cases)).filter(
      ({ metric }) => options.metric?.includes(metric) ?? true,
    );
    const passed = own.every(({ checks }) => checks.every(({ holds }) => holds !== false));
    // A metric that leaves its range scores nothing.
    const scores = own.every(({ checks }) => checks.every(({ check, holds }) => check !== "range" || holds !== false));
    const others = scores ? await readOthers(open, options.onNotice) : [];
    const audit = await auditTrivial(open, scores ? cases : [], others, options);
    return { ...audit, metrics: options.metric ?? audit.metrics, own, passed, ...(await auditFlaws(open, cases)) };
  });
}

/** Programs, by default the task's baselines, scored and ranked under each convention. */
export function auditConventions(given: string, names: string[] = [], options: TaskOptions = {}) {
  return withTask(given, options, async (open) => {
    checkMetrics(options, open.task.metrics);
    const programs = choosePrograms(open.task, names, { include: options.include, params: options.params });
    const audit = await compareConventions(open, casesHere(open, options), programs, options);
    return { ...audit, metrics: audit.metrics.filter(({ metric }) => options.metric?.includes(metric) ?? true) };
  });
}

/** Impossible and repeated figures in a table's `file`, or else in what one `task` or every task quotes. */
export async function auditTables(
  options: Choice & Pick<FileOptions, "scale" | "roles" | "settings"> & { file?: string; task?: string } = {},
) {
  const { file, metric, scale, roles = {}, settings } = options;
  checkMetrics(options);
  const unknown = Object.keys(roles).find((role) => !ROLES.some((each) => each === role));
  if (unknown) throw new InputError(`--role: ${unknownName("role", unknown, ROLES)}`);
  const [kinds, task] = [kindsNamed(options.kind), options.task === undefined ? undefined : loadTask(options.task)];
  const own = {
    kind: options.kind === undefined ? undefined : kinds[0],
    metric: metric?.length === 1 ? metric[0] : undefined,
  };
  const figures = file
    ? fileFigures(fileAt(resolve(file)), loadTasks().tasks, { ...own, task, scale, roles, settings })
    : task
      ? quotedFigures([task], true)
      : allQuoted(kinds, true);
  return findFaults(onlyOf(metric, await figures));
}
