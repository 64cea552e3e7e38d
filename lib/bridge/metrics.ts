// The metric functions, for arrays as Python sends them: with a shape, or as nested lists where they are no block of numbers.
import { type NdArray, sliceRows } from "../data/arrays.ts";
import {
  autocorrelationWindow,
  getMetrics,
  scoreAnomalies,
  scoreEvents,
  scoreImputation,
  scoreRates,
} from "../index.ts";
import { InputError } from "../system/errors.ts";
import { isArray } from "./wire.ts";

type Input = Record<string, unknown>;

const shapeText = ({ shape }: NdArray) => `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;

/** Every array in a value as lists of rows, which share its memory. */
function nested(value: unknown): unknown {
  if (isArray(value)) {
    const [rows, ...shape] = value.shape;
    if (shape.length === 0) return value.data;
    return Array.from({ length: rows }, (_, row) => nested({ data: sliceRows(value, row, row + 1).data, shape }));
  }
  if (Array.isArray(value)) return value.map(nested);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, nested(each ?? undefined)]));
}

/** The input with these arguments as one value a step. A single column counts as that. */
function withSeries(input: Input, ...names: string[]): Input {
  for (const name of names.filter((each) => each in input)) {
    const value = input[name];
    if (Array.isArray(value)) continue;
    if (isArray(value) && value.shape[0] === value.data.length) input[name] = value.data;
    else {
      const given = isArray(value) ? `an array of shape ${shapeText(value)}` : JSON.stringify(value);
      throw new InputError(`${name} must hold one number a step, and is ${given}`);
    }
  }
  return input;
}

/** Arrays of any one shape are scored cell by cell. */
function withCells(input: Input, ...names: string[]): Input {
  const arrays = names.map((name) => input[name]).filter(isArray);
  if (new Set(arrays.map(shapeText)).size > 1)
    throw new InputError(`${names.join(", ")} must have one shape, and have ${arrays.map(shapeText).join(", ")}`);
  const cells = (value: unknown): unknown =>
    isArray(value) ? value.data : Array.isArray(value) ? value.flatMap(row) : value;
  const row = (value: unknown): unknown =>
    isArray(value) ? [...value.data] : Array.isArray(value) ? cells(value) : value;
  for (const name of names) input[name] = cells(input[name]);
  return withSeries(input, "lengths");
}

function windowOf(input: Input): number {
  const values = withSeries(input, "values").values as ArrayLike<number>;
  const at = Array.prototype.findIndex.call(values, (value) => !Number.isFinite(value));
  if (at >= 0) throw new InputError(`values[${at}] is ${values[at]}, not a finite number`);
  return autocorrelationWindow(values);
}

/** Each checks its own input, whatever the types say. */
export const METRICS: Record<string, (input: Input) => unknown> = {
  getMetrics: (input) => getMetrics(withSeries(input, "scores", "labels", "prediction") as never),
  scoreAnomalies: (input) => scoreAnomalies(withSeries(input, "labels", "scores", "trainScores") as never),
  scoreEvents: (input) => scoreEvents(nested(input) as never),
  scoreImputation: (input) => scoreImputation(withCells(input, "truth", "prediction", "mask") as never),
  scoreRates: (input) => scoreRates(nested(input) as never),
  autocorrelationWindow: windowOf,
};
