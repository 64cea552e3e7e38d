import type { DataFile } from "../../data/find/data-file.ts";
import { openTable } from "../../data/table.ts";
import { IMPUTATION_CONVENTIONS } from "../../metrics/imputation/catalog.ts";
import { scoreImputation } from "../../metrics/imputation/score.ts";
import { InputError, unknownName } from "../../system/errors.ts";
import { rowsByName } from "../../system/group.ts";
import type { FileScore } from "../kind.ts";
import { columnsByRole, refuseOptions, type ScoreOptions } from "../score-options.ts";

const USUAL_NAMES: Record<string, string[]> = {
  truth: ["truth", "true", "actual", "target", "y_true"],
  prediction: ["prediction", "predicted", "imputed", "filled", "y_pred"],
  mask: ["mask", "hidden", "prediction_mask", "indicating_mask"],
  series: ["series", "series_id", "window"],
};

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
  refuseOptions(options, "imputation", "window", "threshold", "marks");
  const table = await openTable(file);
  const { find, need } = columnsByRole(table, USUAL_NAMES, columns);
  const hasMask = find("mask") !== undefined;
  const { rows, numbers, texts, place } = await table.read({
    numbers: ["truth", "prediction", ...(hasMask ? ["mask"] : [])].map(need),
    texts: convention === "per-series" ? [need("series")] : [],
  });
  const flags = numbers[2] ?? new Float64Array(rows).fill(1);
  const cells = flags.reduce((count, flag, row) => count + +(flag !== 0 && !Number.isNaN(numbers[0][row])), 0);
  if (cells === 0) throw new InputError(`${table.file}: the mask is empty: no row is both hidden and has a true value`);
  const series = texts[0] && [...rowsByName(texts[0]).values()];
  const order = series?.flat();
  const [truth, prediction, mask] = [numbers[0], numbers[1], flags].map((column) =>
    order ? Float64Array.from(order, (row) => column[row]) : column,
  );
  return {
    truth,
    prediction,
    mask,
    lengths: series?.map(({ length }) => length),
    names: series?.map(([row]) => texts[0][row]),
    place: (at) => `${place(order?.[at] ?? at)} `,
    settings: { convention, cells, ...(series && { series: series.length }), ...(!hasMask && { mask: "every row" }) },
  };
}

export async function scoreFile(file: DataFile, options: ScoreOptions): Promise<FileScore> {
  const cells = await readScoreFile(file, options);
  return { metrics: scoreImputation({ ...cells, metrics: options.metrics }, cells.place), settings: cells.settings };
}
