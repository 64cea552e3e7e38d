// What the statistics of one metric resample and pair: the cases, or the blocks of items within them.

import type { CaseRow } from "../entries/entry.ts";
import { type Metric, pooledValue } from "../metrics/metric.ts";
import { seeded } from "../system/random.ts";
import { type Figure, groupsOf, mean, overallOf } from "./aggregation.ts";
import type { Ground } from "./figures-on.ts";
import { RESAMPLES, resampledSums } from "./stats/bootstrap.ts";

const SEED = 1;

/** The units in order, cut into the strata within which they are resampled. */
export interface Design {
  over: "cases" | "blocks";
  /** The positions of the board's cases, group by group. */
  order: number[];
  /** How many units each of those has. */
  sizes: number[];
  /** For each group of the aggregation, its strata: itself, or with blocks each of its cases. */
  groups: [from: number, to: number][][];
  units: number;
}

/** One contender's figures, a unit at a time. */
export interface Sample {
  sums: Float64Array;
  /** Absent where every weight is 1. */
  weights?: Float64Array;
  /** NaN where undefined. */
  values: Float64Array;
}

type Rows = (CaseRow | undefined)[];

export function designOf({ task, cases }: Ground, { id }: Metric, everyone: Rows[]): Design {
  const members = groupsOf(task, cases);
  const order = members.flat();
  const sizes = order.map((at) =>
    everyone.reduce((most, rows) => Math.max(most, rows[at]?.tallies?.[id]?.sums.length ?? 1), 1),
  );
  const over = sizes.some((size) => size > 1) ? "blocks" : "cases";
  let units = 0;
  let next = 0;
  const stratum = (size: number): [number, number] => {
    units += size;
    return [units - size, units];
  };
  const groups = members.map((group) =>
    over === "cases" ? [stratum(group.length)] : group.map(() => stratum(sizes[next++])),
  );
  return { over, order, sizes, groups, units };
}

/** Undefined where the rows lack a figure, or the blocks that the design resamples. */
export function sampleOf({ over, order, sizes, units }: Design, metric: Metric, rows: Rows): Sample | undefined {
  const [sums, weights, values] = [0, 0, 0].map(() => new Float64Array(units));
  const pooled = { root: over === "blocks" && metric.root };
  for (let at = 0, unit = 0; at < order.length; at++) {
    const row = rows[order[at]];
    const value = row?.metrics[metric.id];
    if (!row || value === undefined) return undefined;
    const tally = sizes[at] > 1 ? row.tallies?.[metric.id] : undefined;
    // A failed case has its worst value in every block.
    if (sizes[at] > 1 && (tally ? tally.sums.length !== sizes[at] : row.status === "ok")) return undefined;
    for (let block = 0; block < sizes[at]; block++, unit++) {
      sums[unit] = tally ? tally.sums[block] : pooled.root ? (value ?? 0) ** 2 : (value ?? 0);
      weights[unit] = tally ? tally.weights[block] : Number(value !== null);
      values[unit] = (tally ? pooledValue(pooled, sums[unit], weights[unit]) : value) ?? Number.NaN;
    }
  }
  return { sums, values, weights: weights.some((weight) => weight !== 1) ? weights : undefined };
}

/**
 * Each sample's overall figure in every resample, by the task's own aggregation; NaN where that is undefined.
 * There are none where no stratum has two units, since nothing would vary.
 */
export function resample(
  { task }: Ground,
  design: Design,
  metric: Metric,
  samples: Sample[],
  reference?: Sample,
): Float64Array[] | undefined {
  if (design.groups.flat().every(([from, to]) => to - from < 2)) return undefined;
  const all = reference ? [...samples, reference] : samples;
  const columns = all.flatMap(({ sums, weights }) => (weights ? [sums, weights] : [sums]));
  const pooled = { root: design.over === "blocks" && metric.root };
  // By group, sample and resample.
  const means = design.groups.map((strata) => {
    const values = strata.map(([from, to]) => {
      const totals = resampledSums(columns, from, to, seeded(SEED, from));
      return all.map((sample) => {
        const [sums, weights] = totals.splice(0, sample.weights ? 2 : 1);
        for (let at = 0; at < RESAMPLES; at++)
          sums[at] = pooledValue(pooled, sums[at], weights ? weights[at] : to - from) ?? Number.NaN;
        return sums;
      });
    });
    if (values.length === 1) return values[0];
    return all.map((_, sample) =>
      eachResample(
        values.map((each) => each[sample]),
        (figures) => mean(figures),
      ),
    );
  });
  const others: Figure[] = [];
  const against = reference ? means.map((each) => each[samples.length]) : [];
  return samples.map((_, sample) =>
    eachResample(
      means.map((each) => each[sample]),
      (figures, at) => overallOf(task, metric, figures, figuresAt(against, at, others)),
    ),
  );
}

function figuresAt(columns: Float64Array[], at: number, into: Figure[]): Figure[] {
  for (let column = 0; column < columns.length; column++)
    into[column] = Number.isNaN(columns[column][at]) ? null : columns[column][at];
  return into;
}

function eachResample(columns: Float64Array[], reduce: (figures: Figure[], at: number) => Figure): Float64Array {
  const results = new Float64Array(RESAMPLES);
  const figures: Figure[] = [];
  for (let at = 0; at < RESAMPLES; at++) results[at] = reduce(figuresAt(columns, at, figures), at) ?? Number.NaN;
  return results;
}
