import { spreadChart } from "../charts/spread.ts";
import { familiesOn, rowsIn, type View } from "../view.ts";
import { familyPath, type Page } from "./addresses.ts";
import { boardView, podiumOf } from "./labels.ts";
import { familyExtent, rankingTable } from "./tables.ts";

export function familyPage(overall: View, family: string): Page {
  const view = { ...overall, family };
  const { standings, board, metric } = view;
  const spreads = rowsIn(view).flatMap(({ name, quartiles }) =>
    quartiles?.[family] ? { name, quartiles: quartiles[family] } : [],
  );
  const content = {
    ...boardView(view),
    title: `${family} in ${standings.task.title}`,
    family,
    familyExtent: familyExtent(view, family),
    metric,
    families: familiesOn(board).map((title) => ({ title, href: familyPath(view, title), current: title === family })),
    podium: podiumOf(view),
    table: rankingTable(view),
    spread: spreads.length > 0 ? spreadChart(spreads, metric.title) : undefined,
  };
  return { path: familyPath(view, family), template: "family", content };
}
