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

/** The item with this id, or else a refusal that suggests another. */
export function needNamed<Item extends { id: string }>(what: string, id: string, items: readonly Item[]): Item {
  const ids = items.map((item) => item.id);
  if (!ids.includes(id)) throw new InputError(unknownName(what, id, [...new Set(ids)]));
  return items[ids.indexOf(id)];
}

/** For `catch`: the value that `handle` gives for bad input. Any other error is thrown again. */
export function ifBadInput<Value>(handle: (error: InputError) => Value): (error: unknown) => Value {
  return (error) => {
    if (!(error instanceof InputError)) throw error;
    return handle(error);
  };
}

/** The result of `work`, or undefined after `onBadInput` has heard why there is none. */
export function unlessBadInput<Value>(work: () => Value, onBadInput: (message: string) => void): Value | undefined {
  try {
    return work();
  } catch (error) {
    return void ifBadInput(({ message }) => onBadInput(message))(error);
  }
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
