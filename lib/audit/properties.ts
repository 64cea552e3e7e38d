import type { Metric } from "../metrics/metric.ts";
import { agrees, gapBetween, largestOf, type Value } from "./compare.ts";
import type { ProbedSuite } from "./subjects.ts";

export interface Property {
  /** `range`, `perfect`, or an invariance such as `time reversal`. */
  property: string;
  /** Whether the convention's definition promises it. A broken promise is a fault. */
  promised: boolean;
  holds: boolean;
  cases: number;
  /** For `range` and `perfect`: the least and greatest value seen. */
  seen?: [number, number];
  /** For an invariance: the most that the value moved. */
  largestChange?: number;
}

/** Each input as it is (`range`), predicted perfectly, and under each change that a metric may be blind to. */
export function variantsOf({ probe }: ProbedSuite, inputs: unknown[]): [property: string, inputs: unknown[]][] {
  const changes = { range: (input: unknown) => input, perfect: probe.perfect, ...probe.invariances };
  return Object.entries(changes).map(([property, change]) => [property, inputs.map((input) => change(input))]);
}

export interface Observed {
  inputs: unknown[];
  /** For each of `variantsOf`, a value an input; undefined where the function failed. */
  values: Record<string, (Value | undefined)[]>;
}

export function propertiesOf(
  { probe }: ProbedSuite,
  metric: Metric,
  convention: string,
  { inputs, values }: Observed,
  tolerance: number,
): Property[] {
  const [least, most] = metric.range;
  const best = metric.better === "higher" ? most : least;
  return Object.entries(values).flatMap(([property, all]): Property[] => {
    const promised = property === "range" || probe.promises(property, metric.id, convention);
    if (property in probe.invariances) {
      const pairs = all.flatMap((value, at) => {
        const before = values.range[at];
        return value === undefined || before === undefined ? [] : [[value, before]];
      });
      if (pairs.length === 0) return [];
      const holds = pairs.every(([after, before]) => agrees(after, before, tolerance));
      const largestChange = largestOf(pairs.map(([after, before]) => gapBetween(after, before)));
      return [{ property, promised, holds, cases: pairs.length, largestChange }];
    }
    const numbers = all.filter((value) => typeof value === "number");
    if (numbers.length === 0) return [];
    const nearestAllowed = (value: number, at: number) =>
      property === "perfect" ? best : Math.max(least, Math.min(value, probe.most?.(metric.id, inputs[at]) ?? most));
    const holds = all.every(
      (value, at) => typeof value !== "number" || agrees(value, nearestAllowed(value, at), tolerance),
    );
    return [{ property, promised, holds, cases: numbers.length, seen: [Math.min(...numbers), Math.max(...numbers)] }];
  });
}
