import { runInNewContext } from "node:vm";
import { transform } from "sucrase";
import { abridge, InputError } from "../system/errors.ts";

/** The parser backtracks, so a few hundred bytes of nested arrow functions could keep it busy for years. */
const MOST_SECONDS = 30;

/**
 * TypeScript modules as CommonJS, line for line, so that a stack trace has the program's own line numbers.
 * No import is followed: a bundler would hand the program any file that it named.
 */
export function stripTypes(files: Record<string, string>): Record<string, string> {
  try {
    return runInNewContext("strip()", { strip: () => stripEach(files) }, { timeout: 1000 * MOST_SECONDS });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new InputError(`${abridge(Object.keys(files), 3)}: not parsed within the limit of ${MOST_SECONDS} s`);
  }
}

function stripEach(files: Record<string, string>): Record<string, string> {
  const stripped = Object.entries(files).map(([name, source]) => {
    try {
      return [name, transform(source, { transforms: ["typescript", "imports"], disableESTransforms: true }).code];
    } catch (error) {
      const { loc, message } = error as Error & { loc?: { line: number; column: number } };
      throw new InputError(
        `${name}${loc ? `:${loc.line}:${loc.column}` : ""}  ${message.replace(/ \(\d+:\d+\)$/, "")}`,
      );
    }
  });
  return Object.fromEntries(stripped);
}
