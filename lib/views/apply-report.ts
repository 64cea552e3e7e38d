import { stripVTControlCharacters } from "node:util";
import type { Panel } from "../kinds/kind.ts";
import { type ApplyResult, findingsText } from "./apply-text.ts";
import { drawPanels } from "./charts/panels.ts";
import { loadTemplates } from "./site/templates.ts";

/** One self-contained page with each table's findings, and pictures of those that have one. It holds the data's values. */
export function applyReport({ program, tables }: ApplyResult, pictures: (() => Panel[])[]): string {
  const { render, asset } = loadTemplates();
  const sections = tables.map((table, at) => ({
    ...table,
    lists: findingsText(table).flatMap((lines) => (lines.length > 0 ? stripVTControlCharacters(lines.join("\n")) : [])),
    panels: drawPanels(pictures[at]?.() ?? []),
  }));
  return render("applied", {
    program,
    tables: sections,
    pictured: pictures.length < tables.length && pictures.length,
    style: asset("style.css"),
  });
}
