import yargs from "yargs";
import { InputError, plainMessage } from "../system/errors.ts";
import { COMMANDS } from "./commands.ts";
import { checkTypes } from "./options.ts";
import { tell } from "./terminal.ts";

/** Set by the build. */
declare const PODIUM_VERSION: string;

function report(error: unknown): void {
  const message = plainMessage(error);
  if (message === undefined) throw error;
  tell(message);
  process.exitCode = 2;
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== "EPIPE") report(new InputError(`cannot write to standard output: ${message}`));
});
// Progress that nobody can read is no reason to give up the results.
process.stderr.on("error", () => {});

try {
  await yargs(process.argv.slice(2))
    .scriptName("podium")
    .usage("Benchmarks and leaderboards for short time-series programs.\n\nUsage: $0 <command> [options]")
    .parserConfiguration({ "greedy-arrays": false, "parse-positional-numbers": false, "dot-notation": false })
    .command(COMMANDS)
    .demandCommand(1, "name a command")
    .recommendCommands()
    .strict()
    .check(checkTypes)
    .completion("completion", "Print a shell completion script")
    .version(PODIUM_VERSION)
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
