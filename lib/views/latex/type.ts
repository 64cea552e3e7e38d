// Text as LaTeX sets it: escaped, and measured.
import { remembered } from "../../system/group.ts";

const COMMANDS: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "~": "\\textasciitilde{}",
  "^": "\\textasciicircum{}",
  "<": "\\textless{}",
  ">": "\\textgreater{}",
  "|": "\\textbar{}",
  "`": "\\textasciigrave{}",
  '"': "''",
  "[": "{[}",
  "]": "{]}",
  "*": "{*}",
  "–": "--",
  "—": "---",
  "−": "$-$",
  "±": "$\\pm$",
  "↑": "$\\uparrow$",
  "↓": "$\\downarrow$",
};
/** What pdfLaTeX sets with no package. Any other character would stop it, and is written as its code point. */
const SETTABLE = /[ -~À-ÏÑ-Ýß-ïñ-ýÿĆćČčĚěŁłŃńŇňŐőŒœŘřŚśŞşŠšŰűŹ-ž‘’“”°µ…]/;

/** In ems of 10 pt Computer Modern, the widest of the usual text fonts: the most that a character of each class takes. */
const WIDTHS: [RegExp, number][] = [
  [/[il.,:;!'[\]]/, 0.28],
  [/[ fjI-]/, 0.362],
  [/[rst()]/, 0.395],
  [/[\dacegoz/–]/, 0.5],
  [/[bdhknpquvxy_S↑↓~]/, 0.556],
  [/[A-LN-VX-Zw+=<>&±−]/, 0.785],
  [/[mM%#]/, 0.917],
  [/[^…]/, 1.03],
  [/…/, 1.4],
];
/** The smaller sizes are cut wider. */
const WIDENING: Record<number, number> = { 9: 1.035, 8: 1.07, 7: 1.17 };
const LONGEST_WORD = 12;

function character(each: string): { tex: string; ems: number } {
  const code = (each.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
  const tex = /[&%$#_{}]/.test(each) ? `\\${each}` : (COMMANDS[each] ?? (SETTABLE.test(each) ? each : undefined));
  const width = WIDTHS.find(([pattern]) => pattern.test(each))?.[1] as number;
  return tex ? { tex, ems: width } : { tex: `(U+${code})`, ems: 2.4 + 0.785 * code.length };
}

const characterOf = remembered(character);
const typeset = remembered((text) => {
  const characters = [...text.normalize().replace(/\s+/g, " ")].map(characterOf);
  return { tex: characters.map(({ tex }) => tex).join(""), ems: characters.reduce((all, { ems }) => all + ems, 0) };
});

export const escaped = (text: string): string => typeset(text).tex;

export const emsOf = (text: string): number => typeset(text).ems;

/** The points in an em of `emsOf`, at a font size. */
export const emAt = (size: number): number => size * WIDENING[size];

/** The pieces between which a line may break: after a space or a hyphen, and within a very long word. */
export function piecesOf(text: string): string[] {
  return text.split(/(?<=[ -])(?! )/).flatMap((word) => {
    const long = emsOf(word) > LONGEST_WORD;
    return long ? (word.match(/[^_/]{0,9}[_/]|.{1,9}/gsu) as string[]) : word;
  });
}

/** Escaped for a paragraph. */
export const breakable = remembered((text) =>
  piecesOf(text)
    .map((piece, at, all) => (at > 0 && !/[ -]$/.test(all[at - 1]) ? "\\hspace{0pt}" : "") + escaped(piece))
    .join(""),
);

/** As few lines as hold the text, none wider than `ems`. A single wider piece is cut only if `strict`. */
export function wrapped(text: string, ems: number, strict = false): string[] {
  if (emsOf(text) <= ems) return [text];
  const lines = [""];
  let used = 0;
  for (const piece of piecesOf(text).flatMap((each) => (strict && emsOf(each.trimEnd()) > ems ? [...each] : each))) {
    if (used > 0 && used + emsOf(piece.trimEnd()) > ems) {
      lines.push("");
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += emsOf(piece);
  }
  return lines.map((line) => line.trimEnd());
}
