import { mean } from "simple-statistics";

type Process = [rates: number[][], initial: number[]];

/** The mean absolute error of the rates of leaving each state. */
export function myMetric([trueRates]: Process, [rates]: Process): number {
  return trueRates ? mean(rates.map((row, state) => Math.abs(row[state] - trueRates[state][state]))) : Number.NaN;
}
