import * as Plot from "@observablehq/plot";
import type { Program } from "../../sandbox/program.ts";
import { figure } from "../../system/figures.ts";
import { AXIS, colourOf, draw } from "../charts/draw.ts";
import { highlight } from "./highlight.ts";
import { loadTemplates } from "./templates.ts";

/** A finished search, as plain data. */
export interface Searched {
  folder: string;
  task: string;
  metric: string;
  better: string;
  curve: { attempt: number; score: number | null; best: number }[];
  lineage: { attempt: number; score: number | null; lines?: number; idea: string }[];
  program: Program;
}

/** One self-contained page for one or several searches. `facts` has rows of a name and a text for each. */
export async function searchPage(runs: Searched[], facts: string[][]): Promise<string> {
  const [{ task, metric, better }] = runs;

  const templates = loadTemplates();

  const marks = runs.flatMap(({ curve }, at) => [
    Plot.dot(curve, { x: "attempt", y: "score", r: 2, fill: colourOf(at), fillOpacity: 0.5 }),
    Plot.line(curve, { x: "attempt", y: "best", curve: "step-after", stroke: colourOf(at), strokeWidth: 2 }),
  ]);
  return templates.render("search-report", {
    task,
    metric,
    better,
    chart: draw(`The best ${metric} so far, by attempt`, {
      height: 300,
      x: { ...AXIS, label: "attempt", tickFormat: (tick) => (Number.isInteger(tick) ? String(tick) : "") },
      y: { ...AXIS, label: metric },
      marks,
    }),
    facts: facts.map(([name, ...values]) => ({ name, values })),
    runs: runs.map(({ folder, lineage, program }, at) => ({
      folder,
      colour: colourOf(at),
      lineage: lineage.map((step) => ({ ...step, score: figure(step.score, 4) })),
      source: highlight(program.files[program.main], program.language),
    })),
    style: templates.asset("style.css"),
  });
}
