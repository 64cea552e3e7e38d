import { readFileSync, statSync } from "node:fs";
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { InputError } from "../errors.ts";
import { shownPath } from "../paths.ts";

const MOST_BYTES = 2 ** 20;
const MOST_ALIASES = 100;

export type KeyPath = readonly PropertyKey[];

/** A parsed YAML file that can still say where each value stood. */
export interface YamlFile {
  path: string;
  value: Record<string, unknown>;
  /** `file:line:column` of the deepest part of `keys` that exists, and how deep that is. */
  locate(keys: KeyPath, part?: "key" | "value"): { place: string; depth: number };
}

export function readYaml(path: string): YamlFile {
  if (statSync(path).size > MOST_BYTES)
    throw new InputError(`${shownPath(path)}: over the limit of 1 MiB for a YAML file`);
  const lineCounter = new LineCounter();
  const document = parseDocument(new TextDecoder().decode(readFileSync(path)), {
    lineCounter,
    prettyErrors: false,
    merge: true,
  });
  const placeAt = (offset: number) => {
    const { line, col } = lineCounter.linePos(offset);
    return `${shownPath(path)}:${line}:${col}`;
  };
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) throw new InputError(`${placeAt(problem.pos[0])}  ${problem.message}`);
  if (!isMap(document.contents))
    throw new InputError(`${placeAt(0)}  expected keys and values, such as "title: My task"`);

  function locate(keys: KeyPath, part = "value") {
    let node: unknown = document.contents;
    let offset = document.contents?.range[0] ?? 0;
    let depth = 0;
    for (const key of keys) {
      const pair = isMap(node)
        ? node.items.find((item) => isScalar(item.key) && String(item.key.value) === key)
        : undefined;
      node = pair ? pair.value : isSeq(node) ? node.items[key as number] : undefined;
      const marked = pair && (part === "key" || !isScalar(node)) ? pair.key : node;
      if (!isNode(marked)) break;
      offset = marked.range?.[0] ?? offset;
      depth++;
    }
    return { place: placeAt(offset), depth };
  }

  try {
    return { path, value: document.toJS({ maxAliasCount: MOST_ALIASES }), locate };
  } catch (error) {
    throw new InputError(`${shownPath(path)}: ${(error as Error).message}`);
  }
}
