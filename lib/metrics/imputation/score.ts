import { InputError, unknownName } from "../../system/errors.ts";
import { reduceTally, type Scores } from "../metric.ts";
import { errorTallies, imputationMetrics } from "./catalog.ts";
import { errorSums } from "./errors.ts";

export interface ImputationInput {
  /** NaN or null where no value was ever recorded. Such a cell never counts. */
  truth: ArrayLike<number | null>;
  /** Only the cells that count are read. */
  prediction: ArrayLike<number | null>;
  /** 1 or true where the value was hidden. */
  mask: ArrayLike<number | boolean>;
  /** The number of cells in each series, in order. With it each series is scored alone, and the scores are averaged. */
  lengths?: ArrayLike<number>;
  metrics?: string[];
}

/**
 * MAE, MSE, RMSE and MRE over the hidden cells, as in TSI-Bench (Du et al. 2024). O(n).
 * `place` names a cell in a message.
 *
 * @example scoreImputation({ truth: [1, 2, 4], prediction: [0, 3, 1], mask: [0, 1, 1] }).mae // 2
 */
export function scoreImputation(input: ImputationInput, place = (at: number) => `cell ${at}:`): Scores {
  const truth = numbersOf("truth", input.truth, place);
  const prediction = numbersOf("prediction", input.prediction, place);
  const flags = numbersOf("mask", input.mask, place);
  if (prediction.length !== truth.length || flags.length !== truth.length) {
    throw new InputError(
      `truth, prediction and mask must be of equal length, and have ${truth.length}, ${prediction.length} and ${flags.length} cells`,
    );
  }
  const mask = new Uint8Array(flags.length);
  for (let at = 0; at < mask.length; at++) {
    if (flags[at] === 0) continue;
    if (flags[at] !== 1) throw new InputError(`${place(at)} the mask is ${shown(flags[at])}; it must be 0 or 1`);
    if (Number.isNaN(truth[at])) continue;
    if (!Number.isFinite(truth[at])) throw new InputError(`${place(at)} the truth is infinite`);
    if (!Number.isFinite(prediction[at]))
      throw new InputError(`${place(at)} the prediction is ${shown(prediction[at])} where the mask hides a value`);
    mask[at] = 1;
  }
  if (!mask.includes(1)) throw new InputError("the mask is empty: it hides no cell that has a true value");
  const convention = input.lengths ? "per-series" : "pooled";
  const ends = endsOf(input.lengths ?? [mask.length], mask.length);
  const tallies = errorTallies(errorSums(truth, prediction, mask, ends), convention);
  const known = imputationMetrics(convention);
  return Object.fromEntries(
    (input.metrics ?? Object.keys(tallies)).map((id) => {
      const metric = known.find((each) => each.id === id);
      if (!metric) throw new InputError(unknownName("metric", id, Object.keys(tallies)));
      return [id, reduceTally(metric, tallies[id])];
    }),
  );
}

const shown = (value: number) => (Number.isNaN(value) ? "missing" : value);

function numbersOf(name: string, cells: ArrayLike<unknown>, place: (at: number) => string): Float64Array {
  if (cells instanceof Float64Array) return cells;
  if (ArrayBuffer.isView(cells)) return new Float64Array(cells as ArrayLike<number>);
  if (!Array.isArray(cells)) throw new InputError(`${name} must be a flat array`);
  const values = new Float64Array(cells.length);
  for (let at = 0; at < cells.length; at++) {
    const cell = cells[at] ?? Number.NaN;
    if (typeof cell !== "number" && typeof cell !== "boolean")
      throw new InputError(`${place(at)} the ${name} is not a number; give a flat array of numbers`);
    values[at] = +cell;
  }
  return values;
}

function endsOf(lengths: ArrayLike<number>, cells: number): number[] {
  let end = 0;
  const ends = Array.from(lengths, (length) => {
    end += Number.isInteger(length) && length >= 0 ? length : Number.NaN;
    return end;
  });
  if (end !== cells) throw new InputError(`lengths must be whole numbers that add up to the ${cells} cells`);
  return ends;
}
