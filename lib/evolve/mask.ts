// An error's text can quote the data that a program was given, and a search sends that text to a third party.

/** A word with a digit in it, so that 3.5e-2, 0x1f and v17 are each taken whole. */
const NUMBER = /(?:\w|\.(?=\d)|(?<=\de)[-+](?=\d))+/gi;
const TYPE = /^(?:u?int|float|complex)\d+(?:Array)?$/i;
/** Where a traceback says that it was. */
const PLACE = /^\s*(?:File "[^"]*", line \d+(?:, in [\w<>]+)?|at .*\.[cm]?[jt]s:\d+(?::\d+)?\)?)$/;

/**
 * The text with a letter for each number, the same for equal numbers. Lines of the program's source and their places
 * stay. With `counts`, so do whole numbers: that is for Podium's own messages, where they are lengths and positions.
 *
 * @example masked("KeyError: (7.5, 2, 7.5)", "") // "KeyError: (<a>, <b>, <a>)"
 */
export function masked(text: string, source: string, counts = false): string {
  const lines = new Set(source.split("\n").map((line) => line.trim()));
  const names = new Set(source.match(/\b[a-z_]\w*/gi));
  const letters = new Map<string, string>();
  function mask(word: string): string {
    if (!/\d/.test(word) || names.has(word) || TYPE.test(word) || (counts && /^\d+$/.test(word))) return word;
    if (!letters.has(word)) letters.set(word, `<${"abcdefghijkl"[letters.size] ?? "number"}>`);
    return letters.get(word) as string;
  }
  return text
    .split("\n")
    .map((line) => (lines.has(line.trim()) || PLACE.test(line) ? line : line.replace(NUMBER, mask)))
    .join("\n");
}
