import type { DataFile } from "../../data/find/data-file.ts";
import { inOrder } from "../../data/order.ts";
import { readRoles, rowsByGroup } from "../../data/roles.ts";
import { openTable } from "../../data/table.ts";
import { IMPUTATION_CONVENTIONS } from "../../metrics/imputation/catalog.ts";
import { scoreImputation } from "../../metrics/imputation/score.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import type { FileScore } from "../kind.ts";
import { refuseOptions, type ScoreOptions } from "../score-options.ts";

const NUMBERS = {
  truth: ["truth", "true", "actual", "target", "y_true"],
  prediction: ["prediction", "predicted", "imputed", "filled", "y_pred"],
  mask: ["mask", "hidden", "prediction_mask", "indicating_mask"],
};
const TEXTS = { series: ["series", "series_id", "window", "sequence"] };

/** A file's cells, series by series where it is scored so. */
interface Cells extends Record<"truth" | "prediction" | "mask", Float64Array>, Pick<FileScore, "settings"> {
  lengths?: number[];
  names?: string[];
  place(at: number): string;
}

/** A row a cell: its truth, its prediction, whether it was hidden, and under `per-series` its series. */
export async function readScoreFile(file: DataFile, options: ScoreOptions): Promise<Cells> {
  const { convention = "pooled", columns } = options;
  if (!IMPUTATION_CONVENTIONS.some((each) => each === convention))
    throw new InputError(unknownName("convention", convention, IMPUTATION_CONVENTIONS));
  refuseOptions(options, "imputation", "window", "threshold", "marks", "anomalous", "truth");
  const table = await openTable(file, options);
  const perSeries = convention === "per-series";
  const { rows, numbers, texts, place } = await readRoles(table, {
    numbers: NUMBERS,
    texts: perSeries ? TEXTS : undefined,
    optional: ["mask"],
    own: perSeries ? columns : { ...columns, series: undefined },
  });
  const hasMask = numbers.mask !== undefined;
  const flags = numbers.mask ?? new Float64Array(rows).fill(1);
  const cells = flags.reduce((count, flag, row) => count + +(flag !== 0 && !Number.isNaN(numbers.truth[row])), 0);
  if (cells === 0) throw new InputError(`${table.file}: the mask is empty: no row is both hidden and has a true value`);
  const series = perSeries ? rowsByGroup({ rows, place }, texts.series, "series") : undefined;
  const order = series && Uint32Array.from(series.flat());
  const [truth, prediction, mask] = [numbers.truth, numbers.prediction, flags].map((column) => inOrder(column, order));
  return {
    truth,
    prediction,
    mask,
    lengths: series?.map(({ length }) => length),
    names: series?.map(([row]) => texts.series[row]),
    place: (at) => `${place(order?.[at] ?? at)} `,
    settings: { convention, cells, ...(series && { series: series.length }), ...(!hasMask && { mask: "every row" }) },
  };
}

export async function scoreFile(file: DataFile, options: ScoreOptions): Promise<FileScore> {
  const cells = await readScoreFile(file, options);
  return { metrics: scoreImputation({ ...cells, metrics: options.metrics }, cells.place), settings: cells.settings };
}
