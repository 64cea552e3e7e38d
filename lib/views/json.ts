import { caveatsIn, rankedIn, rankIn, rowsIn, type View } from "./view.ts";

/** The first board that ranks anyone at the top level, and the others under `otherBoards`. */
export function json(views: View[]) {
  const shown = (view: View) => {
    const { id, without: _, ...board } = view.board;
    const rows = rowsIn(view).map((row) => ({ ...row, rank: rankIn(view, row) ?? null }));
    return { board: id, ...board, caveats: caveatsIn(view), rows };
  };
  const main = views.find((view) => rankedIn({ ...view, metric: view.standings.metrics[0] }).length > 0) ?? views[0];
  const {
    task: { id, title: _, ...task },
    metrics,
  } = main.standings;
  const otherBoards = views.filter((view) => view !== main).map(shown);
  return { task: id, ...task, metrics, rankedBy: main.metric.id, ...shown(main), otherBoards };
}
