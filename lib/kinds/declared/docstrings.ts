// The prose in a task's code, found in its text, so that listing and ranking run nothing.

const PYTHON_DOCSTRING = String.raw`(?:\s|#.*\n)*[rR]?("""|''')([^]*?)\1`;
const SIGNATURE_END = String.raw`\)\s*(?:->[^:\n]*)?:`;
const JSDOC = String.raw`(/\*\*)((?:(?!\*/)[^])*)\*/`;

/** Python's name for a function: `earlyRecall` and `early-recall` are both `early_recall`. */
export const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z0-9])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`).replaceAll("-", "_");

/** A function's docstring or JSDoc comment as one line. Without a name, the file's own. */
export function docstringOf(file: string, source: string, name?: string): string | undefined {
  const spelt = name?.replaceAll("_", "_?");
  const pattern = file.endsWith(".py")
    ? `${spelt ? String.raw`(?:^|\n)def ${spelt}\((?:(?!${SIGNATURE_END})[^])*${SIGNATURE_END}` : "^"}${PYTHON_DOCSTRING}`
    : spelt
      ? String.raw`${JSDOC}\s*export (?:function|const) ${spelt}\b`
      : String.raw`^\s*${JSDOC}(?=\s*\n\s*\n|\s*import\b)`;
  const text = new RegExp(pattern, "i").exec(source)?.[2];
  return (file.endsWith(".py") ? text : text?.replace(/^\s*\*/gm, ""))?.replace(/\s+/g, " ").trim() || undefined;
}
