// A row's estimates of the quantity of a board's curve. They rank nothing.
import { quantileSorted } from "simple-statistics";
import type { Curve } from "../kinds/kind.ts";
import type { CaseResult, Results } from "../run/results.ts";
import { significant } from "../system/figures.ts";
import type { Scope } from "./aggregation.ts";
import type { Estimates, Row } from "./standings.ts";
import { countedOn } from "./validity.ts";

export function estimatesOf({ task, cases }: Scope, curve: Curve, results: Results): Row["estimates"] {
  const { bySeed } = countedOn(task, cases, results);
  const found = Object.keys(curve.families).flatMap((family) => {
    const own = bySeed.flatMap((each) => each.filter((_, at) => cases[at].family === family)).map(estimateIn);
    return own.includes(undefined) ? [] : [[family, summarised(own as (number | null)[])] as const];
  });
  return found.length > 0 ? Object.fromEntries(found) : undefined;
}

/** A failure stays among the estimates, so that giving up on hard cases cannot narrow them. */
const estimateIn = (result?: CaseResult) => (!result || result.status === "ok" ? result?.estimate : null);

function summarised(values: (number | null)[]): Estimates {
  const sorted = Array.from(Float64Array.from(values, (value) => value ?? Infinity).sort());
  const quartiles = [0.25, 0.5, 0.75].map((share) => quantileSorted(sorted, share));
  return {
    quartiles: quartiles.map((value) => (Number.isFinite(value) ? significant(value, 4) : null)),
    count: values.length,
    notFinite: values.filter((value) => value === null).length,
  };
}
