import yargs, { type Argv } from "yargs";
import { InputError, plainMessage } from "../system/errors.ts";
import { podiumVersion } from "../system/paths.ts";
import type { Command } from "./options.ts";
import { tell } from "./terminal.ts";

const COMMANDS: [usage: string, summary: string, load: () => Promise<{ default: Command }>][] = [
  ["list", "Show the tasks", () => import("./list.ts")],
  ["new <what> <name>", "Write a working starter program or task", () => import("./new.ts")],
  ["data <task>", "Show which of a task's data is here; fetch, check and lock it", () => import("./data.ts")],
  ["run <task> [programs..]", "Score programs on a task's test cases", () => import("./run.ts")],
  ["score <file>", "Compute the metrics of a file of predictions and truth", () => import("./score.ts")],
  ["audit [task] [programs..]", "Check metric implementations and published tables", () => import("./audit.ts")],
  ["try <task> <programs..>", "Score programs on validation cases, which hold no test data", () => import("./try.ts")],
  [
    "calibrate <task> [programs..]",
    "Check that validation cases order programs as labels do",
    () => import("./calibrate.ts"),
  ],
  ["evolve <task>", "Improve a program with a language model, on validation cases", () => import("./evolve.ts")],
  ["compare <runs..>", "Set the runs of searches side by side", () => import("./compare.ts")],
  [
    "evaluator <task>",
    "Export a task's objective for other searches and coding agents",
    () => import("./evaluator.ts"),
  ],
  ["apply <program> <input>", "Run a program on your own data, and write its answer", () => import("./apply.ts")],
  ["submit <task> <program>", "Run a program and add it to a task's leaderboard", () => import("./submit.ts")],
  ["import <task> <path>", "Add results that were made elsewhere to a leaderboard", () => import("./import.ts")],
  ["verify [task] [entries..]", "Run entries again in the sandbox, and compare", () => import("./verify.ts")],
  ["rank [tasks..]", "Regenerate the standings, and print them as tables", () => import("./rank.ts")],
  ["versus <task> <a> <b>", "Compare any two methods, with a paired test", () => import("./versus.ts")],
  ["plot <task>", "Draw a chart for a paper, as SVG or PDF", () => import("./plot.ts")],
  ["site [tasks..]", "Build the leaderboards as a static site", () => import("./site.ts")],
];

function report(error: unknown): void {
  const message = plainMessage(error);
  if (message === undefined) throw error;
  tell(message);
  process.exitCode = 2;
}

/** yargs makes a list of any option that is repeated, and false of any that is negated, whatever its type. */
function checkTypes(args: Record<string, unknown>, declared: unknown): true {
  const { key, array, boolean } = declared as { key: object; array: string[]; boolean: string[] };
  for (const name of Object.keys(key).filter((each) => !boolean.includes(each))) {
    if ([args[name]].flat().includes(false))
      throw new InputError(`--${name} takes a value, so there is no --no-${name}`);
    if (Array.isArray(args[name]) && !array.includes(name)) throw new InputError(`--${name} may be given only once`);
  }
  return true;
}

function declare(parser: Argv, { positionals = {}, options, examples }: Command): Argv {
  for (const [name, positional] of Object.entries(positionals)) parser.positional(name, positional);
  return parser.options(options).example(Object.entries(examples).map(([line, effect]) => [`$0 ${line}`, effect]));
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== "EPIPE") report(new InputError(`cannot write to standard output: ${message}`));
});
// Progress that nobody can read is no reason to give up the results.
process.stderr.on("error", () => {});

try {
  const words = process.argv.slice(2);
  const parser = yargs(words);
  for (const [usage, summary, load] of COMMANDS) {
    // Only a command that is named is loaded, so that `podium --help` loads none.
    const command = words.includes(usage.split(" ")[0]) ? (await load()).default : undefined;
    parser.command(usage, summary, (own) => (command ? declare(own, command) : own), command?.handler);
  }
  await parser
    .scriptName("podium")
    .usage("Benchmarks and leaderboards for short time-series programs.\n\nUsage: $0 <command> [options]")
    .parserConfiguration({ "greedy-arrays": false, "parse-positional-numbers": false, "dot-notation": false })
    .demandCommand(1, "name a command")
    .recommendCommands()
    .strict()
    .check(checkTypes)
    .completion("completion", "Print a shell completion script")
    .version(podiumVersion())
    .alias("help", "h")
    .detectLocale(false)
    .wrap(Math.min(process.stdout.columns ?? 100, 120))
    .fail((message, error) => {
      throw error && error.name !== "YError"
        ? error
        : new InputError(`${message}\nSee "podium --help", or "podium <command> --help".`);
    })
    .parseAsync();
} catch (error) {
  report(error);
}
