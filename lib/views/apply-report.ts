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
    panels: drawPanels(withCloseUps(pictures[at]?.() ?? [])),
  }));
  return render("applied", {
    program,
    tables: sections,
    pictured: pictures.length < tables.length && pictures.length,
    style: asset("style.css"),
  });
}

/** In a long series a short band hides what happens in it, so the first one is drawn again with its surroundings. */
function withCloseUps(panels: Panel[]): Panel[] {
  const closeUps = panels.flatMap((panel): Panel[] => {
    if (panel.type !== "lines" || !panel.bands?.length) return [];
    const [[from, to], { length }] = [panel.bands[0], panel.lines[0].values];
    const around = Math.max(2 * (to - from), 250);
    const view: [number, number] = [Math.max(0, from - around), Math.min(length, to + around)];
    return length > 8 * (view[1] - view[0])
      ? [{ ...panel, title: `${panel.title}: close to the first band`, view }]
      : [];
  });
  return [...panels, ...closeUps];
}
