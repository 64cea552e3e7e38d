import { counted, figure } from "../../system/figures.ts";
import { familyPath, type Place } from "./addresses.ts";
import { familiesOn, inOrder, labelOf, notesOn, rankOf, rankView } from "./labels.ts";
import { isNumber, percentIn, rangeOf } from "./scale.ts";

/** Methods by family, as a table, so that it can be read aloud, sorted and copied. Each column has its own scale. */
export function heatMap(place: Place) {
  const { board, metric } = place;
  const families = familiesOn(board);
  const rows = inOrder(board.rows, (row) => rankOf(row, place)).filter((row) =>
    families.some((family) => isNumber(row.families[family]?.[metric.id])),
  );
  const ranges = families.map((family) =>
    rangeOf(rows.map((row) => row.families[family]?.[metric.id]).filter(isNumber), metric.better, 1),
  );
  const shown = rows.map((row) => ({
    ...labelOf(row, place),
    ...rankView(rankOf(row, place)),
    cells: families.map((family, at) => {
      const value = row.families[family]?.[metric.id];
      if (!isNumber(value)) return {};
      const percent = Math.round(percentIn(ranges[at], value));
      const own = notesOn(row, place, family).filter((note) => note.families);
      return {
        text: figure(value),
        heat: metric.better === "higher" ? percent : 100 - percent,
        medal: rankView(row.places[family]?.[metric.id]).medal,
        note: own.map(({ text }) => text).join(" "),
      };
    }),
  }));
  return {
    families: families.map((name) => ({ name, href: familyPath(place, name), extent: familyExtent(place, name) })),
    rows: shown,
    noted: shown.some(({ cells }) => cells.some(({ note }) => note)),
  };
}

/** A family's cases on the board, where they are known. */
export function familyExtent({ board: { coverage } }: Place, family: string): string | undefined {
  const { have, of } = coverage.families[family];
  if (coverage.unit === "families") return undefined;
  return have < of ? `${have} of ${of} cases` : counted(of, "case");
}
