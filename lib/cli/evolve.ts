import { join } from "node:path";
import { InputError } from "../system/errors.ts";
import {
  command,
  countOption,
  jsonOption,
  numberOption,
  programOptions,
  programSettings,
  runnerOptions,
  runSettings,
  settingsOf,
  taskPositional,
  textOption,
  textsOption,
} from "./options.ts";
import { reportOption } from "./report.ts";
import { print, printJson, tell } from "./terminal.ts";

function amountOption(name: string, describe: string, least: "0" | "above 0", most = Number.MAX_SAFE_INTEGER) {
  const coerce = (value: number) => {
    if (least === "0" ? value >= 0 && value <= most : value > 0 && value <= most) return value;
    throw new InputError(
      `--${name} takes a number ${least === "0" ? "from 0" : least}${most < 1e15 ? ` up to ${most}` : ""}`,
    );
  };
  return { ...numberOption(describe), coerce } as const;
}

function pricesOf(text: string): { input: number; output: number } {
  const [, input, output] = /^(\d*\.?\d+), ?(\d*\.?\d+)$/.exec(text) ?? [];
  if (!input) throw new InputError("--prices takes dollars a million input and output tokens, as in 3,15");
  return { input: Number(input), output: Number(output) };
}

/** For every command that begins with a program of the user's, or with a starter. */
export const startOptions = {
  from: textOption("The program to start from [default: the kind's starter]"),
  language: { choices: ["python", "typescript"], describe: "Of the starter [default: python]" },
} as const;

const searchOptions = {
  ...startOptions,
  out: textOption("The run's folder [default: runs/<task>-<strategy>-<model>]"),
  strategy: { choices: ["loop", "population"], default: "loop", describe: "One trajectory, or islands of elites" },
  islands: { ...countOption("islands", "For the population", 100), default: 3 },
  parallel: countOption("parallel", "Attempts under way at once [default: 1 for loop, 4 for population]", 64),
  seed: { ...amountOption("seed", "For the population's choices", "0"), default: 0 },
} as const;

const limitOptions = {
  iterations: { ...countOption("iterations", "Replies of the model", 100_000), default: 100 },
  "max-minutes": amountOption("max-minutes", "Time spent searching", "above 0", 20_000),
  "max-tokens": amountOption("max-tokens", "Input and output tokens together", "above 0"),
  "max-cost": amountOption("max-cost", "US dollars; needs --prices", "above 0"),
  prices: { type: "string", requiresArg: true, describe: "Dollars a million input,output tokens", coerce: pricesOf },
} as const;

const modelOptions = {
  model: { type: "string", requiresArg: true, demandOption: true, describe: "Its name on the server" },
  temperature: amountOption("temperature", "[default: the server's]", "0", 2),
  "prompt-tokens": { ...countOption("prompt-tokens", "The longest prompt", 10_000_000), default: 100_000 },
  "reply-tokens": countOption("reply-tokens", "The longest reply [default: the server's]", 1_000_000),
  request: textsOption("Another field of each request, as name=value"),
  "call-timeout": { ...amountOption("call-timeout", "Seconds to wait for a reply", "above 0", 86_400), default: 600 },
  retries: { ...countOption("retries", "Further tries of a call that fails", 1000, 0), default: 6 },
} as const;

export const evolve = command({
  command: "evolve <task>",
  describe: "Improve a program with a language model, on the task's validation cases",
  builder: (yargs) =>
    yargs
      .positional("task", taskPositional)
      .options({
        ...searchOptions,
        ...limitOptions,
        ...modelOptions,
        include: programOptions.include,
        param: programOptions.param,
        jobs: runnerOptions.jobs,
        timeout: { ...runnerOptions.timeout, describe: "Seconds a case [default: 20 times the start's, at least 10]" },
        sandbox: runnerOptions.sandbox,
        report: { ...reportOption, describe: "Write the report to an HTML file [default: report.html in the folder]" },
        json: jsonOption,
      })
      .group(Object.keys(searchOptions), "The search:")
      .group(Object.keys(limitOptions), "Limits, over the whole run:")
      .group(Object.keys(modelOptions), "The model, reached through OPENAI_API_KEY and OPENAI_BASE_URL:")
      .example("$0 evolve anomaly-demo --model NAME --iterations 30", "Repeat the command to resume")
      .example("$0 evolve tsb-ad-u --model NAME --from detector.py --strategy population --out runs/a", ""),
  async handler(args) {
    const { openTask } = await import("./open-task.ts");
    const { attemptLine, beginLine, summaryText, writeSearchReport } = await import("../evolve/text/search.ts");
    const { compareRuns } = await import("../evolve/compare.ts");
    const search = await import("../evolve/evolve.ts");
    const { validationCases } = await import("../evolve/objective.ts");
    const { startingProgram } = await import("../evolve/start.ts");
    const { withPool } = await import("../run/pool.ts");
    const { task, finder, all } = await openTask(args);
    const { strategy, model, iterations, prices } = args;
    const folder = args.out ?? join("runs", `${task.id}-${strategy}-${model}`.replace(/[^\w.-]+/g, "-"));
    const limits = { iterations, minutes: args.maxMinutes, tokens: args.maxTokens, cost: args.maxCost, prices };
    const start = startingProgram(task, { from: args.from, language: args.language, ...programSettings(args) });
    const cases = {
      search: validationCases(task, all, finder, "search"),
      holdout: validationCases(task, all, finder, "holdout"),
    };
    tell(...finder.missing.values());
    const summary = await withPool(args.jobs, (pool) =>
      search.evolve(pool, {
        ...args,
        ...runSettings(args),
        ...{ task, cases, start, folder, limits, callSeconds: args.callTimeout },
        request: settingsOf("request", args.request),
        onBegin: (attempts) => tell(beginLine(folder, cases.search.length, attempts)),
        onJudged: (attempt, attempts) => tell(attemptLine(attempt, attempts, limits)),
        onNotice: (notice) => tell(`note: ${notice}`),
      }),
    );
    const runs = compareRuns([folder]);
    if (args.json) printJson(summary);
    else print(...summaryText(runs[0], args.task));
    if (args.report !== undefined) await writeSearchReport(runs, args.report || join(folder, "report.html"));
    // A call that the time limit cut short may still be waiting out a server's Retry-After.
    if (summary.stoppedBy === "time") process.stdout.write("", () => process.exit());
  },
});
