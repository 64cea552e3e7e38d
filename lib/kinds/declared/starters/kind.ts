/** Forecast an hourly series. */

import { mean } from "simple-statistics";

type Columns = Record<string, number[]>;
type Protocol = { horizon: number };

/** A program gets the history, one value a step, and the horizon. It returns that many future values. */
export function split({ load }: Columns, { horizon }: Protocol): [given: unknown[], truth: number[]] {
  return [[load.slice(0, -horizon), horizon], load.slice(-horizon)];
}

/** The columns that a search may see. */
export function training({ load }: Columns, { horizon }: Protocol): Columns {
  return { load: load.slice(0, -horizon) };
}

/** The program's arguments for `podium apply`, which holds nothing back. */
export function inputs({ load }: Columns, { horizon }: Protocol): unknown[] {
  return [load, horizon];
}

/** The mean absolute error, divided by that of repeating the day before within the history. */
export function mase(truth: number[], output: number[], [history]: [number[], number]): number {
  if (output.length !== truth.length) throw new RangeError(`${output.length} values for a horizon of ${truth.length}`);
  const scale = mean(history.slice(24).map((value, step) => Math.abs(value - history[step])));
  return mean(truth.map((value, step) => Math.abs(value - output[step]))) / scale;
}
