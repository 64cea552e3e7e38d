// Results go to standard output, and everything else to standard error.
import type { OnProgress } from "../run/pool.ts";
import { duration } from "../system/figures.ts";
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

const BAR_WIDTH = 24;
const { isTTY } = process.stderr;
/** A terminal's one line is redrawn often; a log gets a new line now and then. */
const EVERY_MS = isTTY ? 100 : 10_000;
let current: { label: string; began: number; drawn: number } | undefined;

const onProgress: OnProgress = ({ label, unit, done, total, share }) => {
  const now = performance.now();
  if (current?.label !== label || done === 0) current = { label, began: now, drawn: now };
  if (done === total && isTTY) process.stderr.write("\r\x1b[K");
  if (done === total || now - current.drawn < EVERY_MS) return;
  current.drawn = now;
  const bar = share === undefined ? "" : `[${"#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-")}] `;
  const left = share ? `, ${duration(Math.ceil(((now - current.began) * (1 - share)) / share / 1000))} left` : "";
  const line = printable(
    `${label} ${bar}${unit === "bytes" ? `${(done / 1e6).toFixed(1)} MB` : `${done}/${total}`}${left}`,
  );
  process.stderr.write(isTTY ? `\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K` : `${line}\n`);
};

/** A command's arguments as the library's options, with progress and notices on this terminal. */
export function optionsOf<Args extends { param?: Record<string, unknown>; [name: string]: unknown }>(args: Args) {
  return { ...args, params: args.param, onProgress, onNotice: tell };
}
