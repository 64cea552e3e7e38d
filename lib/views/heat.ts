import { familyColumns } from "./columns.ts";
import { percentIn, rangeOf } from "./scale.ts";
import { rowsIn, type View } from "./view.ts";

/** Methods by family. A cell's `heat` runs from 0 to 100 for the best, on a scale of its family's own. */
export function heatOf(view: View) {
  const { better } = view.metric;
  const columns = familyColumns(view);
  const rows = rowsIn(view)
    .map((row) => ({ row, cells: columns.map((column) => column.cell(row)) }))
    .filter(({ cells }) => cells.some(Boolean));
  const ranges = columns.map((_, at) =>
    rangeOf(
      rows.flatMap(({ cells }) => cells[at]?.value ?? []),
      better,
      1,
    ),
  );
  const heatAt = (at: number, value = 0) => {
    const percent = Math.round(percentIn(ranges[at], value));
    return better === "higher" ? percent : 100 - percent;
  };
  return {
    columns,
    rows: rows.map(({ row, cells }) => ({
      row,
      cells: cells.map((cell, at) => ({
        text: cell?.text,
        place: cell?.place,
        noted: Boolean(cell?.notes?.length),
        heat: heatAt(at, cell?.value),
      })),
    })),
  };
}
