import Handlebars from "handlebars";
import { createHighlighterCore, type ThemeRegistration } from "shiki/core";
import { createOnigurumaEngine } from "shiki/engine/oniguruma";
import type { Language } from "../sandbox/program.ts";

/** Source text as escaped HTML, one `line` span a line. */
export type Highlight = (source: string, language: Language) => string;

/** The stylesheet's classes, and the grammar scopes that take each. */
const CLASSES = {
  comment: ["comment", "string.quoted.docstring"],
  keyword: ["keyword", "storage"],
  string: ["string"],
  constant: ["constant.numeric", "constant.language"],
  function: ["entity.name.function", "support.function"],
  "": ["keyword.operator", "meta.template.expression"],
};

/** Longer files and lines are shown without colour, since a grammar's time can grow faster than its input. */
const LONGEST_FILE = 100_000;
const LONGEST_LINE = 500;

// A theme gives colours, so each class stands in as one.
const THEME: ThemeRegistration = {
  name: "classes",
  fg: "",
  settings: Object.entries(CLASSES).map(([name, scope]) => ({ scope, settings: { foreground: `class:${name}` } })),
};

export async function createHighlight(): Promise<Highlight> {
  const highlighter = await createHighlighterCore({
    engine: createOnigurumaEngine(import("shiki/wasm")),
    langs: [import("shiki/langs/typescript.mjs"), import("shiki/langs/python.mjs")],
    themes: [THEME],
  });
  // One program is usually entered in several tasks.
  const done = new Map<string, string>();
  return (source, language) => {
    const key = `${language} ${source}`;
    if (!done.has(key)) {
      const lines = highlighter.codeToTokensBase(source.trimEnd(), {
        lang: source.length > LONGEST_FILE ? "text" : language,
        theme: "classes",
        tokenizeMaxLineLength: LONGEST_LINE,
        // With a time limit, a busy machine would build other bytes.
        tokenizeTimeLimit: 0,
      });
      done.set(key, lines.map((tokens) => `<span class="line">${tokens.map(span).join("")}</span>`).join("\n"));
    }
    return done.get(key) as string;
  };
}

function span({ content, color }: { content: string; color?: string }): string {
  const name = color?.split(":")[1];
  const text = Handlebars.escapeExpression(content);
  return name ? `<span class="${name}">${text}</span>` : text;
}
