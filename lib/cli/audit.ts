import type { ArgumentsCamelCase, InferredOptionTypes } from "yargs";
import { InputError } from "../system/errors.ts";
import {
  caseOptions,
  command,
  countOption,
  jsonOption,
  listOption,
  numberOption,
  programOptions,
  runnerOptions,
  textOption,
  textsOption,
  toleranceOption,
} from "./options.ts";

const OPTIONS = {
  metric: listOption("Only these metrics; with --against, the one that the function computes"),
  kind: textOption("Only this kind, or the kind of a metric that several have"),
  against: textOption("A Python or TypeScript function to check, as file:function or module:function"),
  convention: textOption("The one convention that the function may match"),
  input: textOption("What the function takes: scores, or 0/1 predictions"),
  tolerance: toleranceOption("The gap that still agrees [default: that of the vectors]"),
  trials: countOption("trials", "How many inputs to generate [default: 150]", 100_000),
  seed: numberOption("Of the generated inputs [default: 0]"),
  out: textOption("The folder for a counterexample [default: the current one]"),
  conventions: { type: "boolean", describe: "Score a task's programs under each convention" },
  tables: { type: "string", describe: "Check the figures that tasks quote, or those in this file" },
  setting: listOption("The file's columns that hold settings [default: horizon, setting, split, regime, task]"),
  role: textsOption("What a column of the file holds, as role=NAME"),
  scale: { choices: ["unit", "percent"], describe: "Whether the file has metrics that run to 1 in percent" },
  ...caseOptions,
  include: programOptions.include,
  param: programOptions.param,
  ...runnerOptions,
  timeout: { ...runnerOptions.timeout, describe: "Seconds a call of the function [default: 20], or a case of a task" },
  json: jsonOption,
} as const;

export type AuditArgs = ArgumentsCamelCase<
  InferredOptionTypes<typeof OPTIONS> & { task?: string; programs?: string[] }
>;

/** Each mode as the user asks for it, and the arguments that it reads. Any other would be ignored, and so is refused. */
const MODES = {
  against: ["--against", "against metric kind convention input tolerance trials seed out include param timeout"],
  file: ["--tables FILE", "tables task metric kind setting role scale"],
  tables: ["--tables", "tables task metric kind"],
  conventions: ["--conventions", "conventions task programs metric family case include param jobs timeout"],
  trivial: ["a task", "task metric family case jobs"],
  metrics: ["no task", "metric kind"],
};

function modeOf(args: AuditArgs): keyof typeof MODES {
  const isGiven = (name: string) => [(args as Record<string, unknown>)[name] ?? []].flat().length > 0;
  const asked = {
    against: isGiven("against"),
    file: Boolean(args.tables),
    tables: isGiven("tables"),
    conventions: args.conventions || isGiven("programs"),
    trivial: isGiven("task"),
    metrics: true,
  };
  const mode = (Object.keys(asked) as (keyof typeof MODES)[]).find((each) => asked[each]) ?? "metrics";
  const reads = (name: string) => Object.values(MODES).filter(([, names]) => names.split(" ").includes(name));
  for (const name of ["task", "programs", ...Object.keys(OPTIONS)]) {
    if (!isGiven(name) || reads(name).length === 0 || reads(name).includes(MODES[mode])) continue;
    const shown = name in OPTIONS ? `--${name}` : `a ${name.replace(/s$/, "")}`;
    const ways = reads(name).map(([way]) => way);
    throw new InputError(
      mode === "metrics" ? `${shown} needs ${ways.join(" or ")}` : `${shown} does not go with ${MODES[mode][0]}`,
    );
  }

  if (mode === "conventions" && args.task === undefined) throw new InputError("--conventions needs a task");
  return mode;
}

export const audit = command({
  command: "audit [task] [programs..]",
  describe: "Check metric implementations and published tables",
  builder: (yargs) =>
    yargs
      .positional("task", { type: "string", describe: "A task's id or YAML file: see what trivial predictions score" })
      .positional("programs", { type: "string", array: true, describe: "For --conventions [default: the baselines]" })
      .options(OPTIONS)
      .example("$0 audit", "Podium's metrics against the reference vectors")
      .example("$0 audit --against metrics.py:vus_pr --metric vus-pr", "Which convention does your function match?")
      .example("$0 audit anomaly-demo", "Can the task be gamed?")
      .example("$0 audit anomaly-demo --conventions", "Does the ranking depend on the convention?")
      .example("$0 audit --tables results.csv", "Impossible and repeated figures in a table"),
  async handler(args) {
    const mode = modeOf(args);
    await (await import("./audit-modes.ts")).RUN[mode](args);
  },
});
