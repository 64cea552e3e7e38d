import { type PrintedCell, plainText, type Table } from "./table.ts";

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
};
/** What pdfLaTeX sets with no package. Any other character would stop it, and is written as its code point. */
const SETTABLE = /[ -~À-ÏÑ-Ýß-ïñ-ýÿĆćČčĚěŁłŃńŇňŐőŒœŘřŚśŞşŠšŰűŹ-ž‘’“”°µ…]/;

function escaped(text: string): string {
  const characters = [...text.normalize().replace(/\s+/g, " ")].map((each) => {
    if (/[&%$#_{}]/.test(each)) return `\\${each}`;
    const code = (each.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, "0");
    return COMMANDS[each] ?? (SETTABLE.test(each) ? each : `(U+${code})`);
  });
  return characters.join("");
}

function cellOf({ place, deviation, marks, ...cell }: PrintedCell): string {
  const text = plainText(cell);
  const plain = escaped(place ? text.replace(/^-/, "−") : text);
  const shown = place === 1 ? `\\textbf{${plain}}` : place === 2 ? `\\underline{${plain}}` : plain;
  return `${shown}${deviation ? `{\\scriptsize${escaped(deviation)}}` : ""}${marks.length > 0 ? `\\textsuperscript{${marks.join(",")}}` : ""}`;
}

/** A float for a document that loads booktabs. */
export function latex({ title, caption, columns, rows, remarks }: Table): string {
  const line = (cells: string[]) => `${cells.join(" & ")} \\\\`;
  return [
    "% Needs \\usepackage{booktabs}",
    "\\begin{table}",
    "\\centering\\small",
    `\\caption{${escaped(`${title}. ${caption}`)} The best is in bold, and the second underlined.}`,
    `\\begin{tabular}{${columns.map(({ left }) => (left ? "l" : "r")).join("")}}`,
    "\\toprule",
    line(columns.map((column) => escaped(column.title))),
    "\\midrule",
    ...rows.map(({ cells }) => line(cells.map(cellOf))),
    "\\bottomrule",
    "\\end{tabular}",
    ...(remarks.length > 0
      ? ["\\par\\smallskip\\raggedright\\footnotesize", ...remarks.map((remark) => `${escaped(remark)}\\par`)]
      : []),
    "\\end{table}",
    "",
  ].join("\n");
}
