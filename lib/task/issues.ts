import type * as z from "zod";
import { InputError, unknownName } from "../system/errors.ts";
import type { KeyPath } from "./yaml-file.ts";

/** Where a value, or its key, stands in the files that were read. */
export type Locate = (keys: KeyPath, part?: "key" | "value") => string;

const MOST_SHOWN = 10;
const EXPECTED: Record<string, string> = {
  string: "text",
  int: "a whole number",
  number: "a number",
  array: "a list",
  object: "keys and values",
  record: "keys and values",
  boolean: "true or false",
};

/** Parses with a schema, and turns what is wrong into lines of `file:line:column  cause; suggestion`. */
export function checked<Value>(schema: z.ZodType<Value>, value: unknown, locate: Locate): Value {
  // The keys that a mapping allows are known only while it is being checked.
  const keysOf = (issue: z.core.$ZodRawIssue) =>
    issue.code === "unrecognized_keys" ? Object.keys((issue.inst as unknown as z.ZodObject).shape).join() : undefined;
  const result = schema.safeParse(value, { error: keysOf });
  if (result.success) return result.data;
  // A misspelt key is also a missing one, and the first message is the useful one.
  const misspelt = result.error.issues.filter(({ code }) => code === "unrecognized_keys");
  const lines = (misspelt.length > 0 ? misspelt : result.error.issues).flatMap((issue) =>
    describe(issue, value, locate),
  );
  throw new InputError(lines.slice(0, MOST_SHOWN).join("\n"));
}

function describe(issue: z.core.$ZodIssue, root: unknown, locate: Locate): string[] {
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map(
      (key) =>
        `${locate([...issue.path, key], "key")}  ${unknownName("key", key, issue.message.split(",").filter(Boolean))}`,
    );
  }
  const given = issue.path.reduce((value, key) => (value as Record<PropertyKey, unknown>)?.[key], root);
  const key = String(issue.path.findLast((part) => typeof part === "string"));
  const choices = (issue.code === "invalid_value" ? issue.values : (issue as { options?: unknown[] }).options)?.map(
    String,
  );
  let cause = `"${key}": ${issue.message}`;
  if (issue.code !== "custom" && given == null)
    cause = `"${key}" is missing${choices ? `; it is one of ${choices.join(", ")}` : ""}`;
  else if (choices)
    cause = unknownName(typeof issue.path.at(-1) === "number" ? key.replace(/s$/, "") : key, String(given), choices);
  else if (issue.code === "invalid_type")
    cause = `"${key}" must be ${EXPECTED[issue.expected] ?? issue.expected}, not ${shown(given)}${issue.expected === "string" && typeof given !== "object" ? "; put it in quotes" : ""}`;
  return [`${locate(issue.path)}  ${cause}`];
}

function shown(value: unknown): string {
  return Array.isArray(value) ? "a list" : typeof value === "object" ? "keys and values" : JSON.stringify(value);
}
