import { InputError } from "../../system/errors.ts";

/** K rows of K: `rates[i][j]` is the rate from i to j, and each row sums to 0. */
export type Rates = number[][];

/** Rows as a caller has them: plain or typed arrays. */
export type Rows = ArrayLike<ArrayLike<number>>;

/** A continuous-time Markov chain. Its distribution at time t is the row vector `initial` · exp(`rates` · t). */
export interface Process {
  rates: Rates;
  initial: number[];
}

export const MOST_STATES = 200;
const SUM_TOLERANCE = 1e-6;

/** A copy whose diagonal is minus the rest of each row. */
export function withDiagonal(rows: Rows): Rates {
  return Array.from(rows, (given, i) => {
    const row = Array.from(given);
    row[i] = 0;
    row[i] = 0 - row.reduce((a, b) => a + b);
    return row;
  });
}

/** Why these rows are no rate matrix, if they are not. The diagonal is never read. */
export function ratesProblem(rows: Rows): string | undefined {
  const states = rows?.length;
  if (!(states >= 2 && states <= MOST_STATES)) return `a rate matrix has 2 to ${MOST_STATES} rows, not ${states ?? 0}`;
  for (let i = 0; i < states; i++) {
    if (rows[i]?.length !== states)
      return `row ${i} has ${rows[i]?.length ?? "no"} rates, and there are ${states} rows`;
    let exit = 0;
    for (let j = 0; j < states; j++) {
      if (i === j) continue;
      if (!(Number.isFinite(rows[i][j]) && rows[i][j] >= 0))
        return `the rate from state ${i} to state ${j} is ${rows[i][j]}; rates must be finite and not negative`;
      exit += rows[i][j];
    }
    if (exit === Infinity) return `the rates out of state ${i} have no finite sum`;
  }
  return undefined;
}

/** Why these values are no distribution over so many states, if they are not. */
export function distributionProblem(values: ArrayLike<number>, states: number): string | undefined {
  if (values?.length !== states) return `there are ${values?.length ?? "no"} probabilities for ${states} states`;
  let total = 0;
  for (let i = 0; i < states; i++) {
    if (!(Number.isFinite(values[i]) && values[i] >= 0))
      return `the probability of state ${i} is ${values[i]}; probabilities must be finite and not negative`;
    total += values[i];
  }
  return Math.abs(total - 1) > SUM_TOLERANCE ? `the probabilities sum to ${total}, not to 1 within 1e-6` : undefined;
}

export function checkedRates(rows: Rows, name: string, states = rows?.length): Rates {
  const problem = ratesProblem(rows) ?? (rows.length !== states && `it has ${rows.length} states, not ${states}`);
  if (problem) throw new InputError(`${name}: ${problem}`);
  return withDiagonal(rows);
}

export function checkedDistribution(values: ArrayLike<number>, name: string, states: number): number[] {
  const problem = distributionProblem(values, states);
  if (problem) throw new InputError(`${name}: ${problem}`);
  return Array.from(values);
}

export function checkedTimes(times: ArrayLike<number>, name: string): number[] {
  const list = Array.from(times ?? []);
  if (list.length === 0) throw new InputError(`${name}: there are none`);
  const at = list.findIndex((time, i) => !Number.isFinite(time) || (i === 0 ? time < 0 : time <= list[i - 1]));
  if (at >= 0) throw new InputError(`${name}[${at}] is ${list[at]}; times must increase, from 0 or later`);
  return list;
}

/** Whether every state can be reached from every other. O(K²). */
export function stronglyConnected(rates: Rows): boolean {
  const reachesAll = (rate: (i: number, j: number) => number) => {
    const seen = new Set([0]);
    for (const i of seen) for (let j = 0; j < rates.length; j++) if (rate(i, j) > 0) seen.add(j);
    return seen.size === rates.length;
  };
  return reachesAll((i, j) => rates[i][j]) && reachesAll((i, j) => rates[j][i]);
}

/** Weights as shares of their sum. */
export function normalised(weights: number[]): number[] {
  const total = weights.reduce((a, b) => a + b);
  return weights.map((weight) => weight / total);
}
