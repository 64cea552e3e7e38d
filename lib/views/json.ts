import type { Board } from "../ranking/standings.ts";
import { type About, metricIn, rowsBy, type View } from "./table.ts";

/** The first of the boards that ranks anyone. */
function mainBoard(boards: Board[]): Board {
  return boards.find(({ rows }) => rows.some(({ rank }) => rank !== null)) ?? boards[0];
}

/** The main board at the top level, and the others under `otherBoards`. */
export function json(about: About, boards: Board[], view: View = {}): object {
  const { id: metric } = metricIn(about, view);
  const shown = ({ id, ...board }: Board) => ({
    board: id,
    ...board,
    rows: rowsBy({ id, ...board }, metric).map((row) => ({ ...row, rank: row.statistics[metric]?.rank ?? null })),
  });
  const main = mainBoard(boards);
  const { id, title: _, ...task } = about.task;
  return {
    task: id,
    ...task,
    metrics: about.metrics,
    rankedBy: metric,
    ...shown(main),
    otherBoards: boards.filter((each) => each !== main).map(shown),
  };
}
