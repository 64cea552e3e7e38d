import { median } from "simple-statistics";
import type { Suite } from "../kinds/auditor.ts";
import { gapBetween } from "./compare.ts";
import { conventionsOf } from "./subjects.ts";

/** How far one name's values lie apart under two conventions, on the same inputs. */
export interface ConventionGap {
  metric: string;
  conventions: [string, string];
  vectors: number;
  median: number;
  largest: number;
  /** The vector with the largest gap, and its value under each. */
  worst: { vector: string; values: [number, number] };
}

/** From the upstream values themselves, on the vectors that are not degenerate and that both define. */
export function conventionGaps(suite: Suite, metric: string): ConventionGap[] {
  const vectors = suite.vectors().filter(({ input }) => !suite.probe?.degenerate?.test(input));
  const names = conventionsOf(suite, metric);
  const pairs = names.flatMap((first, at) => names.slice(at + 1).map((second): [string, string] => [first, second]));
  return pairs.flatMap((conventions) => {
    const both = vectors
      .map(({ name, expected }) => {
        const values = conventions.map((each) => expected[each]?.[metric]) as [number, number];
        return { vector: name, values, gap: gapBetween(...values) };
      })
      .filter(({ values }) => values.every(Number.isFinite));
    if (both.length === 0) return [];
    const { gap: largest, ...worst } = both.reduce((most, each) => (each.gap > most.gap ? each : most));
    return [{ metric, conventions, vectors: both.length, median: median(both.map(({ gap }) => gap)), largest, worst }];
  });
}
