import { auditConventions, auditFunction, auditMetrics, auditTables, auditTask } from "../api/audit.ts";
import { functionText } from "../audit/text/function.ts";
import { metricsText } from "../audit/text/metrics.ts";
import { tablesText } from "../audit/text/tables.ts";
import { conventionsText, taskText } from "../audit/text/task.ts";
import { InputError } from "../system/errors.ts";
import {
  cache,
  caseOptions,
  command,
  flag,
  jobs,
  json,
  list,
  number,
  pairs,
  programOptions,
  sandbox,
  text,
  words,
} from "./options.ts";
import { optionsOf, show, tell } from "./terminal.ts";

/** Each mode as the user asks for it, and the arguments that it reads. Any other would be ignored, and so is refused. */
const MODES = {
  against: ["--against", "against metric kind convention input tolerance trials seed out include param timeout"],
  file: ["--tables FILE", "tables task metric kind setting role scale"],
  tables: ["--tables", "tables task metric kind"],
  conventions: ["--conventions", "conventions task programs metric family case include param jobs timeout"],
  trivial: ["a task", "task metric family case jobs"],
  metrics: ["no task", "metric kind"],
};

function modeOf(args: Record<string, unknown>): keyof typeof MODES {
  const isGiven = (name: string) => [args[name] ?? []].flat().length > 0;
  const mode =
    (isGiven("against") && "against") ||
    (isGiven("tables") && (args.tables ? "file" : "tables")) ||
    (args.conventions || isGiven("programs") ? "conventions" : isGiven("task") ? "trivial" : "metrics");
  for (const name of Object.keys(args).filter(isGiven)) {
    const readers = Object.values(MODES).filter(([, names]) => names.split(" ").includes(name));
    if (readers.length === 0 || readers.includes(MODES[mode])) continue;
    const shown = { task: "a task", programs: "a program" }[name] ?? `--${name}`;
    const ways = readers.map(([way]) => way).join(" or ");
    throw new InputError(mode === "metrics" ? `${shown} needs ${ways}` : `${shown} does not go with ${MODES[mode][0]}`);
  }
  if (mode === "conventions" && args.task === undefined) throw new InputError("--conventions needs a task");
  return mode;
}

export default command({
  positionals: {
    task: { type: "string", describe: "A task's id or YAML file: see what trivial predictions score" },
    programs: words("For --conventions [default: the baselines]"),
  },
  options: {
    metric: list("Only these metrics; with --against, the one that the function computes"),
    kind: text("Only this kind, or the kind of a metric that several have"),
    against: text("A Python or TypeScript function to check, as file:function or module:function"),
    convention: text("The one convention that the function may match"),
    input: text("What the function takes: scores, or 0/1 predictions"),
    tolerance: number("The gap that still agrees [default: that of the vectors]"),
    trials: number("How many inputs to generate [default: 150]"),
    seed: number("Of the generated inputs [default: 0]"),
    out: text("The folder for a counterexample [default: the current one]"),
    conventions: flag("Score a task's programs under each convention"),
    tables: { type: "string", describe: "Check the figures that tasks quote, or those in this file" },
    setting: list("The file's columns that hold settings [default: horizon, setting, split, regime, task]"),
    role: pairs("role", "What a column of the file holds, as role=NAME"),
    scale: { choices: ["unit", "percent"], describe: "Whether the file has metrics that run to 1 in percent" },
    timeout: number("Seconds a call of the function [default: 20], or a case of a task"),
    ...{ ...caseOptions, ...programOptions, jobs, cache, sandbox, json },
  },
  examples: {
    audit: "Podium's metrics against the reference vectors",
    "audit --against metrics.py:vus_pr --metric vus-pr": "Which convention does your function match?",
    "audit anomaly-demo": "Can the task be gamed?",
    "audit anomaly-demo --conventions": "Does the ranking depend on the convention?",
    "audit --tables results.csv": "Impossible and repeated figures in a table",
  },
  async handler(args) {
    const [mode, options, task] = [modeOf(args), optionsOf(args), args.task as string];
    if (mode === "metrics") {
      const report = await auditMetrics(options);
      show(args, report, metricsText, report.passed);
      tell(...report.tables.remarks);
    } else if (mode === "against") {
      if (args.metric?.length !== 1)
        throw new InputError("--against needs one --metric: the one that the function computes");
      const audit = await auditFunction(args.against as string, { ...options, metric: args.metric[0] });
      show(args, audit, functionText, audit.matches.length > 0);
    } else if (mode === "conventions") {
      const audit = await auditConventions(task, args.programs, options);
      show(args, audit, conventionsText, audit.failures.length === 0);
      tell(...audit.failures);
    } else if (mode === "trivial") {
      const audit = await auditTask(task, options);
      show(args, audit, taskText, audit.passed);
    } else {
      const audit = await auditTables({ ...options, file: args.tables, roles: args.role, settings: args.setting });
      show(args, audit, tablesText, !audit.findings.some(({ rule }) => rule === "impossible"));
      tell(...audit.remarks);
    }
  },
});
