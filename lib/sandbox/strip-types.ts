import { transform } from "sucrase";
import { InputError } from "../errors.ts";

/**
 * TypeScript modules as CommonJS, line for line, so that a stack trace has the program's own line numbers.
 * No import is followed: a bundler would hand the program any file that it named.
 */
export function stripTypes(files: Record<string, string>): Record<string, string> {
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
