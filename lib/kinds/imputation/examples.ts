import { mean, median } from "simple-statistics";
import { type Arrays, columnOf, type NdArray, ndarray, sliceRows } from "../../data/arrays.ts";
import { bandsOf } from "../bands.ts";
import type { Panel } from "../kind.ts";
import { generateWindows } from "./generate.ts";
import { SCORED } from "./masks.ts";
import { asMasked, visibleValues } from "./windows.ts";

const MOST_COLUMNS_DRAWN = 3;
const STEPS_DRAWN = 300;

/** Mean and median are TSI-Bench's: of a column's visible cells in all windows, which no single call shows. */
export function trivial(data: Arrays): Record<string, Arrays> {
  const { values, mask } = asMasked(data);
  const visible = visibleValues(values, mask.data).data;
  const columns = values.shape[2];
  const known = Array.from({ length: columns }, (_, column) =>
    columnOf(ndarray(visible, [visible.length / columns, columns]), column).filter((value) => !Number.isNaN(value)),
  );
  const filledWith = (summary: (column: number[]) => number) => {
    const fills = known.map((column) => (column.length > 0 ? summary([...column]) : 0));
    const filled = visible.map((value, at) => (Number.isNaN(value) ? fills[at % columns] : value));
    return { filled: ndarray(filled, values.shape) };
  };
  return {
    zero: filledWith(() => 0),
    mean: filledWith(mean),
    median: filledWith(median),
  };
}

/** The first windows end to end, or a long one from a little before its first hidden cell. */
export function picture(data: Arrays, { filled }: Arrays): Panel[] {
  const { values, mask } = asMasked(data);
  const [windows, steps, columns] = values.shape;
  const from = Math.max(0, Math.floor(mask.data.indexOf(SCORED) / columns) - STEPS_DRAWN / 2);
  const to = Math.min(windows * steps, from + STEPS_DRAWN);
  const drawn = ({ data }: NdArray) => sliceRows(ndarray(data, [windows * steps, columns]), from, to);
  const panels = Array.from({ length: columns }, (_, column): Panel & { type: "lines" } => {
    return {
      type: "lines",
      title: `Column ${column + 1}, with the scored cells shaded`,
      lines: [
        { name: "truth", values: columnOf(drawn(values), column) },
        { name: "filled", values: columnOf(drawn(filled), column) },
      ],
      bands: bandsOf(Uint8Array.from(columnOf(drawn(mask), column), (cell) => +(cell === SCORED))),
    };
  });
  return panels.filter(({ bands }) => bands?.length).slice(0, MOST_COLUMNS_DRAWN);
}

export function starterData(): Record<string, string> {
  const sizes = { windows: 1, steps: 1200, columns: 3 };
  const { data } = generateWindows({ format: "generated", signal: "drifting", seeds: [1], ...sizes }).values;
  const rows = Array.from({ length: sizes.steps }, (_, hour) => {
    const time = new Date(Date.UTC(2024, 0, 1, hour)).toISOString().slice(0, 16).replace("T", " ");
    return `${time},${data.subarray(hour * sizes.columns, (hour + 1) * sizes.columns).join()}\n`;
  });
  return { "sensors.csv": `time,north,south,east\n${rows.join("")}` };
}
