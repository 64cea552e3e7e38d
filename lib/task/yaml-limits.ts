import { isAlias, isCollection, isMap, isNode, isPair, isScalar, Lexer, Parser } from "yaml";

const MOST_DEPTH = 32;
const MOST_ALIASES = 100;
const MOST_VALUES = 500_000;

/** Throws for what stands at this offset of the text. */
type Refuse = (offset: number, cause: string) => never;

/** Stops at the first level too many, before anything recurses into it. */
export function checkNesting(text: string, refuse: Refuse): void {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    // The stack also holds the document and the value being read.
    if (parser.stack.length > MOST_DEPTH + 2) refuse(parser.offset, `nested deeper than the limit of ${MOST_DEPTH}`);
  }
}

/** Checks keys and aliases in one pass. The library's own check of keys is quadratic, and it lets an alias loop. */
export function checkNodes(root: unknown, refuse: Refuse): void {
  const sizes = new Map<string, number>();
  let aliases = 0;

  /** How many values a node stands for once its aliases are written out. */
  function sizeOf(node: unknown): number {
    if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
    if (!isNode(node)) return 0;
    const offset = node.range?.[0] ?? 0;
    if (isAlias(node)) {
      if (++aliases > MOST_ALIASES) refuse(offset, `over the limit of ${MOST_ALIASES} aliases`);
      return sizes.get(node.source) ?? refuse(offset, `*${node.source} names no anchor that ends before it`);
    }
    if (isMap(node)) checkKeys(node.items, offset, refuse);
    if (node.anchor) sizes.delete(node.anchor);
    const size = 1 + (isCollection(node) ? node.items.map(sizeOf).reduce((a, b) => a + b, 0) : 0);
    if (size > MOST_VALUES) refuse(offset, `over the limit of ${MOST_VALUES} values, with aliases written out`);
    if (node.anchor) sizes.set(node.anchor, size);
    return size;
  }

  sizeOf(root);
}

function checkKeys(pairs: { key: unknown }[], offset: number, refuse: Refuse): void {
  const seen = new Set<string>();
  for (const { key } of pairs) {
    if (!isScalar(key)) refuse(offset, "a key must be plain text; put text that starts with { or [ in quotes");
    const name = String(key.value);
    if (seen.has(name)) refuse(key.range?.[0] ?? offset, `the key "${key.source}" is given twice`);
    seen.add(name);
  }
}
