import hljs from "highlight.js/lib/core";
import plaintext from "highlight.js/lib/languages/plaintext";
import python from "highlight.js/lib/languages/python";
import typescript from "highlight.js/lib/languages/typescript";
import type { Language } from "../../sandbox/program.ts";
import { recordOf, remembered } from "../../system/group.ts";

/** Beyond these a file is shown without colour, since a grammar's time can grow faster than its input. */
const LONGEST_FILE = 50_000;
const LONGEST_LINE = 500;

for (const [name, grammar] of Object.entries({ plaintext, python, typescript })) hljs.registerLanguage(name, grammar);

/** The same program is an entry of many tasks. */
const AS_HTML = recordOf(hljs.listLanguages(), (language) =>
  remembered((text) => hljs.highlight(text, { language }).value),
);

/** Source text as escaped HTML, and the numbers of its lines. */
export function highlight(source: string, language: Language): { html: string; numbers: string } {
  const text = source.trimEnd();
  const lines = text.split("\n");
  const plain = text.length > LONGEST_FILE || lines.some(({ length }) => length > LONGEST_LINE);
  return {
    html: AS_HTML[plain ? "plaintext" : language](text),
    numbers: lines.map((_, at) => at + 1).join("\n"),
  };
}
