import { resolve } from "node:path";
import { kindsNamed } from "../audit/subjects.ts";
import type { Figures } from "../audit/table-figures.ts";
import { functionText } from "../audit/text/function.ts";
import { metricsText, summaryText } from "../audit/text/metrics.ts";
import { tablesText } from "../audit/text/tables.ts";
import { conventionsText, trivialText } from "../audit/text/task.ts";
import { InputError, unknownName } from "../system/errors.ts";
import type { AuditArgs } from "./audit.ts";
import { detailsJson } from "./details.ts";
import { pairsOf, programSettings, runSettings } from "./options.ts";
import { caseProgress, downloadProgress } from "./progress.ts";
import { print, printJson, tell } from "./terminal.ts";

function show<Report>({ json }: AuditArgs, report: Report, text: (report: Report) => string[], passed = true): void {
  if (json) printJson(detailsJson(report));
  else print(...text(report));
  if (!passed) process.exitCode = 1;
}

function checkMetrics(given: string[] = [], known: string[]): void {
  const stranger = given.find((id) => !known.includes(id));
  if (stranger !== undefined) throw new InputError(unknownName("metric", stranger, [...new Set(known)]));
}

const metricsOf = ({ kind }: AuditArgs) => kindsNamed(kind).flatMap((each) => each.metrics.map(({ id }) => id));

async function metrics(args: AuditArgs): Promise<void> {
  const { auditReport } = await import("../audit/report.ts");
  const report = await auditReport(kindsNamed(args.kind), args.metric);
  checkMetrics(args.metric, [
    ...metricsOf(args),
    ...report.kinds.flatMap((each) => each.conformance.map(({ metric }) => metric)),
  ]);
  show(
    args,
    report,
    ({ kinds, tables }) => [...metricsText(kinds), ...tablesText(tables), summaryText(kinds)],
    report.passed,
  );
  tell(...report.tables.remarks);
}

async function against(args: AuditArgs): Promise<void> {
  const { auditFunction } = await import("../audit/against.ts");
  const { readTarget } = await import("../audit/target.ts");
  const { metric = [], seed = 0, trials = 150, out = "." } = args;
  if (metric.length !== 1) throw new InputError("--against needs one --metric: the one that the function computes");

  if (!Number.isInteger(seed)) throw new InputError("--seed takes a whole number");
  const { seconds = 20, sandbox } = runSettings(args);
  const target = readTarget(args.against as string, programSettings(args));
  const audit = await auditFunction(target, { ...args, metric: metric[0], cases: trials, seed, out, seconds, sandbox });
  show(args, audit, functionText, audit.matches.length > 0);
}

/** The task, and its cases whose data is here. */
async function opened(args: AuditArgs) {
  const { openTask } = await import("./open-task.ts");
  const { presentCases } = await import("../task/cases.ts");
  const { task, finder, all, chosen } = await openTask({ ...args, task: args.task as string });
  checkMetrics(
    args.metric,
    task.metrics.map(({ id }) => id),
  );
  const cases = presentCases(chosen, finder);
  return { task, finder, all, cases };
}

async function conventions(args: AuditArgs): Promise<void> {
  const { compareConventions } = await import("../audit/readings.ts");
  const { choosePrograms } = await import("../run/programs.ts");
  const { withPool } = await import("../run/pool.ts");
  const subject = await opened(args);
  const programs = choosePrograms(subject.task, args.programs ?? [], programSettings(args));
  const audit = await withPool(args.jobs, (pool) =>
    compareConventions(pool, subject, programs, { ...runSettings(args), progressOf: ({ name }) => caseProgress(name) }),
  );
  const chosen = audit.metrics.filter(({ metric }) => args.metric?.includes(metric) ?? true);
  show(args, { ...audit, metrics: chosen }, conventionsText, audit.failures.length === 0);
  tell(...audit.failures);
}

async function trivial(args: AuditArgs): Promise<void> {
  const { auditTrivial } = await import("../audit/trivial.ts");
  const { readRivals } = await import("../ranking/run-standing.ts");
  const { withPool } = await import("../run/pool.ts");
  const subject = await opened(args);
  const { rivals, notices } = await readRivals(subject.task, subject.all, {
    download: true,
    onDownload: downloadProgress(),
  });
  tell(...subject.finder.missing.values(), ...notices);
  const options = { ...runSettings(args), onProgress: caseProgress(subject.task.id) };
  const audit = await withPool(args.jobs, (pool) => auditTrivial(pool, subject, rivals, options));
  show(args, { ...audit, metrics: args.metric ?? audit.metrics }, trivialText);
}

async function showTables(args: AuditArgs, figures: Figures): Promise<void> {
  const { onlyOf } = await import("../audit/report.ts");
  const { auditTables } = await import("../audit/tables.ts");
  const audit = auditTables(onlyOf(args.metric, figures));
  show(args, audit, tablesText, !audit.findings.some(({ rule }) => rule === "impossible"));
  tell(...audit.remarks);
}

async function tables(args: AuditArgs): Promise<void> {
  const { allQuoted } = await import("../audit/report.ts");
  const { quotedFigures } = await import("../audit/table-figures.ts");
  const { loadTask } = await import("../task/task.ts");
  checkMetrics(args.metric, metricsOf(args));
  const quoted =
    args.task === undefined ? allQuoted(kindsNamed(args.kind), true) : quotedFigures([loadTask(args.task)], true);
  await showTables(args, await quoted);
}

async function file(args: AuditArgs): Promise<void> {
  const { readTasks } = await import("../audit/report.ts");
  const { fileFigures } = await import("../audit/table-figures.ts");
  const { fileAt } = await import("../data/find/files.ts");
  const { ROLES } = await import("../task/baselines.ts");
  const { loadTask } = await import("../task/task.ts");
  checkMetrics(args.metric, metricsOf(args));
  const roles = pairsOf("role", args.role);
  const stranger = roles.find(([role]) => !ROLES.some((each) => each === role));
  if (stranger) throw new InputError(`--role: ${unknownName("role", stranger[0], ROLES)}`);
  const kinds = kindsNamed(args.kind);
  const figures = await fileFigures(fileAt(resolve(args.tables as string)), readTasks(kinds).tasks, {
    kind: args.kind === undefined ? undefined : kinds[0],
    task: args.task === undefined ? undefined : loadTask(args.task),
    metric: args.metric?.length === 1 ? args.metric[0] : undefined,
    settings: args.setting,
    scale: args.scale,
    roles: Object.fromEntries(roles),
  });
  await showTables(args, figures);
}

export const RUN = { metrics, against, conventions, trivial, tables, file };
