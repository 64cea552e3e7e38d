/** JSON with each innermost object on one line, so that a changed figure changes one line of a diff. */
export function compactJson(value: unknown): string {
  const isNested = (each: unknown): each is object =>
    typeof each === "object" &&
    each !== null &&
    (!Array.isArray(each) || each.some((item) => typeof item !== "number"));
  function write(each: unknown, indent: string): string {
    if (!isNested(each)) return JSON.stringify(each);
    const items = Object.entries(each).filter(([, item]) => item !== undefined);
    const flat = items.some(([, item]) => isNested(item)) ? undefined : JSON.stringify(each);
    if (flat && (!Array.isArray(each) || flat.length < 100)) return flat;
    const [open, close] = Array.isArray(each) ? "[]" : "{}";
    const label = (key: string) => (Array.isArray(each) ? "" : `${JSON.stringify(key)}: `);
    const lines = items.map(([key, item]) => `${indent}\t${label(key)}${write(item, `${indent}\t`)}`);
    return `${open}\n${lines.join(",\n")}\n${indent}${close}`;
  }
  return `${write(value, "")}\n`;
}
