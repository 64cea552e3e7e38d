import type { Standings } from "../ranking/standings.ts";
import type { Versus } from "../ranking/versus.ts";
import { InputError, needNamed } from "../system/errors.ts";
import { printedTable } from "./board-table.ts";
import { csv, csvOf } from "./csv.ts";
import { joinedTable } from "./joined-table.ts";
import { json } from "./json.ts";
import { latex } from "./latex/float.ts";
import { markdown } from "./markdown.ts";
import { recordsOf, type Table } from "./table.ts";
import { text } from "./text.ts";
import { versusTable, versusText } from "./versus-table.ts";
import { openingView, type View, viewsOf } from "./view.ts";

const FORMATS = ["text", "md", "latex", "csv", "json"] as const;

export interface PrintOptions {
  format?: (typeof FORMATS)[number];
  /** In place of the table's own. How to read the table then stands below it. */
  caption?: string;
  /** For LaTeX: what `\ref` refers to the table by, and the width in points that it has to fit. */
  label?: string;
  width?: number;
}

export interface FormatOptions extends PrintOptions {
  /** The metric that orders the rows; by default the first. */
  metric?: string;
  /** The metrics that the standings were narrowed to. By family, each gets a table or a section. */
  metrics?: string[];
  /** What the columns of figures are. */
  by?: "metric" | "family";
  /** The other columns. */
  columns?: string[];
  /** All the tasks in one table. */
  join?: boolean;
}

const jsonText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** `name` tells a table's label from the others' where there are several. */
export function formatTable(
  table: Table,
  { format = "text", caption, label, width }: PrintOptions,
  name?: string,
): string {
  const own = {
    ...table,
    title: caption as string,
    caption: "",
    remarks: [`${table.title}. ${table.caption}`, ...table.remarks],
  };
  const shown = caption === undefined ? table : own;
  const { title, remarks } = shown;
  if (format === "json") return jsonText({ title, caption: shown.caption, rows: recordsOf(table), remarks });
  if (format === "csv") return csvOf(recordsOf(table));
  if (format === "latex") return latex(shown, { label: label && name ? `${label}:${name}` : label, width });
  return format === "md" ? markdown(shown) : text(shown);
}

/** Every board of these standings as a table, or with `join` the board on which each task opens, all in one. */
export function formatStandings(all: Standings[], options: FormatOptions = {}): string {
  const { format = "text", metric, by, columns } = options;
  needNamed(
    "format",
    format,
    FORMATS.map((id) => ({ id })),
  );
  if (by !== undefined) needNamed("choice of columns", by, [{ id: "metric" }, { id: "family" }]);
  const layout = { families: by === "family", brief: format === "latex", columns };
  const under = (view: View, id = view.metric.id) => ({
    ...view,
    metric: needNamed("metric", id, view.standings.metrics),
  });
  const several = layout.families && !metric && options.metrics?.length ? [...new Set(options.metrics)] : [metric];
  if (options.join) {
    const views = all.map((standings) => under(openingView(standings), metric));
    return formatTable(
      joinedTable(
        views,
        several.map((id) => id ?? ""),
        layout,
      ),
      options,
    );
  }
  const tasks = all.map((standings) => viewsOf(standings).map((view) => under(view, metric)));
  if (format === "json") return jsonText(tasks.length === 1 ? json(tasks[0]) : tasks.map(json));
  if (format === "csv" && tasks.length > 1)
    throw new InputError(
      "--format csv takes one task, since each has its own metrics; --join makes one table of several",
    );
  if (format === "csv") return csv(tasks[0], layout);
  const views = tasks.flat().flatMap((view) => several.map((id) => under(view, id)));
  const nameOf = (view: View) => {
    const ids = (each: View) => [each.standings.task.id, each.board.id, each.metric.id];
    return ids(view)
      .filter((id, at) => views.some((other) => ids(other)[at] !== id))
      .join(":")
      .replace(/[^\w:.-]/g, "-");
  };
  return views.map((view) => formatTable(printedTable(view, layout), options, nameOf(view))).join("\n");
}

/** As text it also has the cases that each method wins by most, and as CSV it is those cases, or else the families. */
export function formatVersus(versus: Versus, options: PrintOptions = {}): string {
  const { a, b, metric, cases, families } = versus;
  if ((options.format ?? "text") === "text") return `${versusText(versus).join("\n")}\n`;
  if (options.format !== "csv") return formatTable(versusTable(versus), options);
  const lines = (cases.length > 0 ? cases : families).map((each) => ({
    ...each,
    ...{ metric, method_a: a, method_b: b, winner: { a, b, tie: "" }[each.winner] },
  }));
  const unit = cases.length > 0 ? ["case", "family"] : ["family"];
  return csvOf(lines, [...unit, "metric", "method_a", "method_b", "a", "b", "difference", "winner"]);
}
