import { extname } from "node:path";
import { boardFolders } from "../entries/places.ts";
import { MissingFiles, readLeaderboard } from "../ranking/rank.ts";
import { readStandings } from "../ranking/standings-file.ts";
import { InputError, needNamed } from "../system/errors.ts";
import { writeAtomic } from "../system/write.ts";
import { boardFigure, type Drawn, pairFigure } from "../views/charts/board-charts.ts";
import { COLUMN_WIDTH, pdfOf, pixelsIn, standalone } from "../views/charts/export.ts";
import { openingView } from "../views/view.ts";
import { type ChoiceOptions, chosenStandings } from "./choose.ts";
import { withListing } from "./open.ts";
import { versus } from "./versus.ts";

export const CHARTS = ["cd", "time", "families", "versus", "estimates"] as const;

export interface PlotOptions extends Omit<ChoiceOptions, "metrics"> {
  /** By default the critical-difference diagram. `versus` takes two methods in `only`. */
  chart?: (typeof CHARTS)[number];
  /** By default the task's first. */
  metric?: string;
  /** A file that ends in `.svg` or `.pdf`. */
  out?: string;
  /** In points. By default that of one column of two. */
  width?: number;
}

/** Draws a chart for a paper, and returns it as SVG with a caption that says what it is over. */
export async function plot(given: string, options: PlotOptions = {}): Promise<Drawn & { out?: string }> {
  const { chart = "cd", out, metric, only = [], width = COLUMN_WIDTH } = options;
  needNamed(
    "chart",
    chart,
    CHARTS.map((id) => ({ id })),
  );
  const type = out === undefined ? ".svg" : extname(out).toLowerCase();
  if (type !== ".svg" && type !== ".pdf")
    throw new InputError(`--out takes a file that ends in .svg or .pdf, not "${out}"`);
  if (chart === "versus" && only.length !== 2)
    throw new InputError("--chart versus takes two methods, as --only a --only b");
  const drawn =
    chart === "versus"
      ? pairFigure(await versus(given, only[0], only[1], options), pixelsIn(width))
      : boardFigure(
          chart,
          await viewFor(given, { ...options, metrics: metric === undefined ? [] : [metric] }),
          pixelsIn(width),
        );
  if (typeof drawn === "string") throw new InputError(drawn);
  const figure = standalone(drawn.svg);
  if (out !== undefined) writeAtomic(out, type === ".pdf" ? await pdfOf(figure, drawn.caption) : figure.svg);
  return { svg: figure.svg, caption: drawn.caption, out };
}

/** Without a choice of methods or cases, the stored standings serve where the files to rank again are missing. */
function viewFor(given: string, options: ChoiceOptions) {
  return withListing(given, options, async (open) => {
    const standings = await readLeaderboard(open).then(
      async (leaderboard) => (await chosenStandings(given, leaderboard, options)).standings,
      (error) => {
        const isChoice = options.only?.length || options.family || options.case;
        const stored =
          error instanceof MissingFiles && !isChoice && readStandings(open.task.id, boardFolders(open.task));
        if (!stored) throw error;
        options.onNotice?.(`${error.message}\n${open.task.id}: the stored standings are drawn`);
        return options.board === undefined
          ? stored
          : { ...stored, boards: [needNamed("board", options.board, stored.boards)] };
      },
    );
    const view = openingView(standings);
    return { ...view, metric: needNamed("metric", options.metrics?.[0] ?? view.metric.id, standings.metrics) };
  });
}
