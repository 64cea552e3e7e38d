// Results go to standard output, and everything else to standard error.
import { progressLine } from "../views/progress.ts";
import { printable } from "../views/text.ts";

export function print(...lines: string[]): void {
  process.stdout.write(`${lines.join("\n")}\n`);
}

/** JSON would write an infinite figure as null, which stands for undefined. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, (_, each) => (each === Infinity ? "Infinity" : each), 2));
}

export function tell(...lines: string[]): void {
  if (lines.length > 0) process.stderr.write(`${printable(lines.join("\n"))}\n`);
}

/** Prints a result as JSON or as text. One that has not `passed` makes the exit status 1. */
export function show<Result>(
  { json }: { json?: boolean },
  result: Result,
  text: (result: Result) => string[],
  passed = true,
): void {
  if (json) printJson(result);
  else print(...text(result));
  if (!passed) process.exitCode = 1;
}

/** A terminal's one line is redrawn often; a log gets a new line now and then. */
const onProgress = process.stderr.isTTY
  ? progressLine(100, (line) => process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`))
  : progressLine(10_000, (line) => line && tell(line));

/** A command's arguments as the library's options, with progress and notices on this terminal. */
export function optionsOf<Args extends { param?: Record<string, unknown>; [name: string]: unknown }>(args: Args) {
  return { ...args, params: args.param, onProgress, onNotice: tell };
}
