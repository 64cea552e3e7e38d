import type { Standings } from "../ranking/standings.ts";
import { InputError, needNamed } from "../system/errors.ts";
import { csv } from "./csv.ts";
import { json } from "./json.ts";
import { latex } from "./latex.ts";
import { markdown } from "./markdown.ts";
import { printedTable } from "./table.ts";
import { text } from "./text.ts";
import { viewsOf } from "./view.ts";

export interface FormatOptions {
  format?: "text" | "md" | "latex" | "csv" | "json";
  /** The metric that orders the rows; by default the task's first. */
  metric?: string;
  /** What the columns are. */
  by?: "metric" | "family";
}

/** Every board of these standings as a table. */
export function formatStandings(all: Standings[], { format = "text", metric, by }: FormatOptions = {}): string {
  const tasks = all.map((standings) =>
    viewsOf(standings).map((view) => ({
      ...view,
      metric: needNamed("metric", metric ?? view.metric.id, standings.metrics),
    })),
  );
  const families = by === "family";
  if (format === "json") return `${JSON.stringify(tasks.length === 1 ? json(tasks[0]) : tasks.map(json), null, 2)}\n`;
  if (format === "csv" && tasks.length > 1)
    throw new InputError("--format csv takes one task, since each has its own metrics");
  if (format === "csv") return csv(tasks[0], families);
  const tables = tasks.flat().map((view) => printedTable(view, { families, brief: format === "latex" }));
  return tables.map({ text, md: markdown, latex }[format]).join("\n");
}
