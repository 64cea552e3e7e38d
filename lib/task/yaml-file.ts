import { readFileSync } from "node:fs";
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { fileAt } from "../data/find/files.ts";
import { InputError } from "../system/errors.ts";
import { shownPath } from "../system/paths.ts";
import { checkNesting, checkNodes } from "./yaml-limits.ts";

const MOST_BYTES = 2 ** 20;
/** In place of the library's words, where those speak to a programmer or hide the usual cause. */
const CAUSES: Record<string, string> = {
  MULTILINE_IMPLICIT_KEY: 'expected "key: value", with an ordinary space after the colon',
  MULTIPLE_DOCS: 'a second document starts here; remove the "---"',
  BLOCK_AS_IMPLICIT_KEY: 'a value holds ": ", so put it in quotes; or the next line is indented too far',
};

export type KeyPath = readonly PropertyKey[];

/** A parsed YAML file that can still say where each value stood. */
export interface YamlFile {
  path: string;
  value: Record<string, unknown>;
  /** `file:line:column` of the deepest part of `keys` that exists, and how deep that is. */
  locate(keys: KeyPath, part?: "key" | "value"): { place: string; depth: number };
}

function linesOf(text: string): LineCounter {
  const lines = new LineCounter();
  lines.addNewLine(0);
  for (const { index } of text.matchAll(/\n/g)) lines.addNewLine(index + 1);
  return lines;
}

export function readYaml(path: string): YamlFile {
  if (fileAt(path).bytes > MOST_BYTES)
    throw new InputError(`${shownPath(path)}: over the limit of 1 MiB for a YAML file`);
  const text = new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  let lineStarts: LineCounter | undefined;
  const placeAt = (offset: number) => {
    lineStarts ??= linesOf(text);
    const { line, col } = lineStarts.linePos(offset);
    return `${shownPath(path)}:${line}:${col}`;
  };
  const refuse = (offset: number, cause: string): never => {
    throw new InputError(`${placeAt(offset)}  ${cause}`);
  };
  if (text.includes("\0")) refuse(0, "this is not UTF-8 text; save it as that");
  checkNesting(text, refuse);
  const document = parseDocument(text, { prettyErrors: false, merge: true, uniqueKeys: false });
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) refuse(problem.pos[0], CAUSES[problem.code] ?? problem.message);
  if (!isMap(document.contents)) refuse(0, 'expected keys and values, such as "title: My task"');
  checkNodes(document.contents, refuse);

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
    return { path, value: document.toJS({ maxAliasCount: -1 }), locate };
  } catch (error) {
    throw new InputError(`${shownPath(path)}: ${(error as Error).message}`);
  }
}
