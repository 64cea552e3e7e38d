import { mean, median } from "simple-statistics";
import { type Arrays, columnOf, ndarray } from "../../data/arrays.ts";
import { counted } from "../../system/figures.ts";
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

/** The columns of one window each that hold the most error. Of a long window, the part around its worst cell. */
export function picture(data: Arrays, { filled }: Arrays): Panel[] {
  const { values, mask } = asMasked(data);
  const [windows, steps, columns] = values.shape;
  const errorAt = (cell: number) => (mask.data[cell] === SCORED ? Math.abs(filled.data[cell] - values.data[cell]) : 0);
  // By window and column. Those with no scored cell stay below 0.
  const errors = new Float64Array(windows * columns).fill(-1);
  for (let cell = 0; cell < mask.data.length; cell++) {
    const at = Math.floor(cell / (steps * columns)) * columns + (cell % columns);
    if (mask.data[cell] === SCORED) errors[at] = Math.max(0, errors[at]) + errorAt(cell);
  }
  const scored = [...errors.keys()].filter((at) => errors[at] >= 0);
  const worst = scored.sort((a, b) => errors[b] - errors[a]).slice(0, MOST_COLUMNS_DRAWN);
  return worst.map((at, place): Panel => {
    const [window, column] = [Math.floor(at / columns), at % columns];
    const cells = Array.from({ length: steps }, (_, step) => (window * steps + step) * columns + column);
    const peak = cells.reduce((most, cell, step) => (errorAt(cell) > errorAt(cells[most]) ? step : most), 0);
    const from = Math.max(0, Math.min(peak - STEPS_DRAWN / 2, steps - STEPS_DRAWN));
    const left = [
      place === 0 &&
        scored.length > worst.length &&
        `These ${worst.length} hold the most absolute error, of ${counted(columns, "column")} in each of ${counted(windows, "window")}.`,
      steps > STEPS_DRAWN && `Only the ${STEPS_DRAWN} of its ${steps} steps around the worst cell are drawn.`,
    ];
    return {
      type: "lines",
      title: `Column ${column + 1} of ${columns}${windows > 1 ? `, window ${window + 1} of ${windows}` : ""}, with the scored cells shaded`,
      note: left.filter(Boolean).join(" "),
      lines: [
        { name: "truth", values: cells.map((cell) => values.data[cell]) },
        { name: "filled", values: cells.map((cell) => filled.data[cell]) },
      ],
      bands: bandsOf(Uint8Array.from(cells, (cell) => +(mask.data[cell] === SCORED))),
      view: [from, Math.min(steps, from + STEPS_DRAWN)],
      axis: { label: `step of the ${windows > 1 ? "window" : "series"}, from 0` },
    };
  });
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
