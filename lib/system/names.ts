/** The order in which people expect names: `events-5` before `events-10`. */
export function naturalOrder(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}

/** The same for two names that differ only as a slip would make them: in case, in width, or by a final full stop. */
export function likenessOf(name: string): string {
  return name.normalize("NFKC").toLowerCase().replace(/\.$/, "");
}

/** A name or a path as one argument for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A Python name as TypeScript spells it: `early_recall` is `earlyRecall`, and `top_5` stays. */
export const camelCase = (name: string): string => name.replace(/_([a-z])/g, (_, letter) => letter.toUpperCase());
