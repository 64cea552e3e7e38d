import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { folderWith } from "../support.ts";

/** Compiles tables in an article, and returns its errors and what is too wide or too tall. */
export function latexProblems(tables, options = "") {
  const body = tables.join("\\clearpage\n");
  const cwd = folderWith({
    "a.tex": `\\documentclass[${options}]{article}\\usepackage{booktabs}\\begin{document}\n${body}\\end{document}\n`,
  });
  const { status } = spawnSync("pdflatex", ["-interaction=batchmode", "-draftmode", "a.tex"], { cwd });
  const problems =
    readFileSync(join(cwd, "a.log"), "latin1").match(/^(!|Overfull|.*Float too large).*\n.*\n.*/gm) ?? [];
  return status === 0 ? problems : [...problems, `status ${status}`];
}
