import { EigenvalueDecomposition, LuDecomposition, Matrix } from "ml-matrix";
import { mean } from "simple-statistics";
import { marginals } from "./marginals.ts";
import { checkedDistribution, checkedRates, checkedTimes, type Rates, type Rows, stronglyConnected } from "./rates.ts";
import { stationary } from "./stationary.ts";

/** What follows from a rate matrix. All but the last are null unless every state can be reached from every other. */
export interface Derived {
  stationary: number[] | null;
  /** 1 / |Re λ| for each eigenvalue but the zero, ascending. */
  timeScales: number[] | null;
  /** 1 / |λ| for the slowest mode, and whether that mode oscillates. */
  relaxationTime: number | null;
  oscillating: boolean | null;
  /** Mean first-passage times: a row is from, a column is to. */
  firstPassage: number[][] | null;
  /** The rate in the stationary state; infinite if some jump has no way back. */
  entropyProduction: number | null;
  /** The mean rate over `times` from `initial`, where both are given. */
  meanEntropyProduction: number | null;
}

const LEAST_OSCILLATION = 1e-8;

function relaxation(rates: Rates): Pick<Derived, "timeScales" | "relaxationTime" | "oscillating"> {
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(new Matrix(rates));
  const modes = realEigenvalues
    .map((real, at) => ({ decay: Math.abs(real), turn: Math.abs(imaginaryEigenvalues[at]) }))
    .sort((a, b) => b.decay - a.decay)
    // Exactly one eigenvalue is zero. A fixed cut-off, such as OpenFIM's 1e-5, would depend on the unit of time.
    .slice(0, -1);
  const { decay, turn } = modes[modes.length - 1];
  return {
    timeScales: modes.map((mode) => 1 / mode.decay),
    relaxationTime: 1 / Math.hypot(decay, turn),
    oscillating: turn > LEAST_OSCILLATION,
  };
}

/** From the fundamental matrix Z = (c1π − Q)⁻¹, for any c > 0: τ[i][j] = (Z[j][j] − Z[i][j]) / π[j]. O(K³). */
function firstPassage(rates: Rates, settled: number[]): number[][] | null {
  const pace = mean(rates.map((row, i) => -row[i]));
  const factors = new LuDecomposition(rates.map((row) => row.map((rate, j) => pace * settled[j] - rate)));
  if (factors.isSingular()) return null;
  const z = factors.solve(Matrix.eye(rates.length)).to2DArray();
  return z.map((row) => row.map((value, j) => (z[j][j] - value) / settled[j]));
}

/** Schnakenberg's rate at the distribution p: over each pair of states, net flow times the log ratio of the flows. */
function entropyProduction(rates: Rates, p: number[]): number {
  let total = 0;
  for (let i = 0; i < p.length; i++) {
    for (let j = 0; j < i; j++) {
      const [there, back] = [p[i] * rates[i][j], p[j] * rates[j][i]];
      if (there !== back) total += (there - back) * (Math.log(there) - Math.log(back));
    }
  }
  return total;
}

function settledIn(rates: Rates): number[] | null {
  const settled = stronglyConnected(rates) ? stationary(rates) : undefined;
  // Rates hundreds of orders of magnitude apart leave the range of a double, and then nothing can be said.
  return settled?.every((p) => p > 0) ? settled : null;
}

/** `Derived`'s `entropyProduction` alone. */
export function stationaryEntropyProduction(rates: Rates): number | null {
  const settled = settledIn(rates);
  return settled && entropyProduction(rates, settled);
}

/**
 * The stationary distribution, relaxation times, mean first-passage times and entropy production of a jump process.
 *
 * @example describeRates({ rates: [[-1, 1], [3, -3]] }).relaxationTime // 0.25
 */
export function describeRates(input: { rates: Rows; initial?: ArrayLike<number>; times?: ArrayLike<number> }): Derived {
  const rates = checkedRates(input.rates, "rates");
  const initial = input.initial && checkedDistribution(input.initial, "initial", rates.length);
  const times = input.times && checkedTimes(input.times, "times");
  const known = settledIn(rates);
  const course = initial && times && marginals({ rates, initial }, times);
  return {
    stationary: known,
    ...(known ? relaxation(rates) : { timeScales: null, relaxationTime: null, oscillating: null }),
    firstPassage: known && firstPassage(rates, known),
    entropyProduction: known && entropyProduction(rates, known),
    // A plain sum: a compensated one turns an infinite term into NaN.
    meanEntropyProduction: course?.reduce((sum, p) => sum + entropyProduction(rates, p) / course.length, 0) ?? null,
  };
}
