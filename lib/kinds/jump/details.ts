import type { Arrays } from "../../data/arrays.ts";
import { describeRates } from "../../metrics/jump/derived.ts";
import type { Rates } from "../../metrics/jump/rates.ts";
import type { Details } from "../kind.ts";
import { toProcess } from "./sample.ts";

/** A process and its derived quantities, under the names that the command prints. */
export function detailsOf({ rates, initial, times }: { rates: Rates; initial?: number[]; times?: number[] }): Details {
  const derived = describeRates({ rates, initial, times });
  return {
    rates,
    ...(initial && { initial }),
    stationary: derived.stationary,
    "time-scales": derived.timeScales,
    "relaxation-time": derived.relaxationTime,
    oscillating: derived.oscillating,
    "first-passage": derived.firstPassage,
    "entropy-production": derived.entropyProduction,
    ...(initial && times && { "mean-entropy-production": derived.meanEntropyProduction }),
  };
}

export function estimate(prediction: Arrays): Details {
  return detailsOf(toProcess(prediction));
}
