import { closest, distance } from "fastest-levenshtein";

/** Bad input or usage. The command prints the message alone and exits with status 2. */
export class InputError extends Error {
  override name = "InputError";
}

/** What to say of bad input or of a system's refusal. Any other error is a bug, and keeps its stack trace. */
export function plainMessage(error: unknown): string | undefined {
  const { syscall, code = "", message } = (error ?? {}) as NodeJS.ErrnoException;
  const refused =
    syscall !== undefined || /^ERR_(WORKER_(OUT_OF_MEMORY|INIT_FAILED)|MEMORY_ALLOCATION_FAILED)$/.test(code);
  return error instanceof InputError || refused ? message : undefined;
}

const MOST_LISTED = 12;

/**
 * The message for a name that is not one of `known`, with the nearest one or else the list.
 *
 * @example unknownName("metric", "vus_pr", ["vus-pr"]) // unknown metric "vus_pr"; did you mean "vus-pr"?
 */
export function unknownName(what: string, name: string, known: readonly string[]): string {
  const start = `unknown ${what} ${JSON.stringify(name)}`;
  if (known.length === 0) return start;
  const lowered = known.map((each) => each.toLowerCase());
  const nearest = closest(name.toLowerCase(), lowered);
  if (distance(name.toLowerCase(), nearest) <= Math.max(2, name.length / 3)) {
    return `${start}; did you mean "${known[lowered.indexOf(nearest)]}"?`;
  }
  return `${start}; expected one of ${abridge(known)}`;
}

/** A list for a message, cut where it gets long. */
export function abridge(items: readonly string[], most = MOST_LISTED): string {
  const shown = items.slice(0, most).join(", ");
  return items.length > most ? `${shown} and ${items.length - most} more` : shown;
}

/** Runs `work`, and begins the message of any bad input with where that lies. */
export function located<Value>(prefix: string, work: () => Value): Value {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(prefix + error.message) : error;
  }
}
