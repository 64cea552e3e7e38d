// What the statistics of one metric resample and pair: the cases, or the blocks of items within them.
import { type Metric, pooledValue } from "../metrics/metric.ts";
import { seeded } from "../system/random.ts";
import { meanOf, overallOf, type Scope } from "./aggregation.ts";
import { RESAMPLES, resampledSums } from "./stats/bootstrap.ts";
import { hasFailed, type PerCase } from "./validity.ts";

const SEED = 1;

/** The units in order, cut into the strata within which they are resampled. */
export interface Design {
  over: "cases" | "blocks";
  /** The positions of the board's cases, group by group, and how many units each has. */
  order: number[];
  sizes: number[];
  /** For each group of the aggregation, its strata: itself, or with blocks each of its cases. */
  groups: [from: number, to: number][][];
  units: number;
}

/** One row's figures, a unit at a time. `weights` is absent where all are 1, and a value is NaN where undefined. */
export type Sample = { sums: Float64Array; weights?: Float64Array; values: Float64Array };

export function designOf({ columns }: Scope, { id }: Metric, everyone: PerCase[]): Design {
  const order = columns[id].groups.flat();
  const sizes = order.map((at) =>
    everyone.reduce((most, own) => Math.max(most, own[at]?.tallies?.[id]?.sums.length ?? 1), 1),
  );
  const over = sizes.some((size) => size > 1) ? "blocks" : "cases";
  let units = 0;
  let next = 0;
  const stratum = (size: number): [number, number] => {
    units += size;
    return [units - size, units];
  };
  const groups = columns[id].groups.map((group) =>
    over === "cases" ? [stratum(group.length)] : group.map(() => stratum(sizes[next++])),
  );
  return { over, order, sizes, groups, units };
}

/** Undefined where the results lack a figure, or the blocks that the design resamples. */
export function sampleOf({ over, order, sizes, units }: Design, metric: Metric, results: PerCase): Sample | undefined {
  const [sums, weights, values] = [0, 0, 0].map(() => new Float64Array(units));
  const pooled = { root: over === "blocks" && metric.root };
  for (let at = 0, unit = 0; at < order.length; at++) {
    const result = results[order[at]];
    const value = result?.metrics[metric.id];
    if (!result || typeof value !== "number") return undefined;
    const tally = sizes[at] > 1 ? result.tallies?.[metric.id] : undefined;
    // A failed case has its worst value in every block.
    if (sizes[at] > 1 && (tally ? tally.sums.length !== sizes[at] : !hasFailed(result))) return undefined;
    for (let block = 0; block < sizes[at]; block++, unit++) {
      sums[unit] = tally ? tally.sums[block] : pooled.root ? value ** 2 : value;
      weights[unit] = tally ? tally.weights[block] : 1;
      values[unit] = tally ? (pooledValue(pooled, sums[unit], weights[unit]) ?? Number.NaN) : value;
    }
  }
  return { sums, values, weights: weights.some((weight) => weight !== 1) ? weights : undefined };
}

/** Each sample's overall figure in every resample, by the task's aggregation. There are none where nothing would vary. */
export function resample(scope: Scope, design: Design, metric: Metric, samples: Sample[]): Float64Array[] | undefined {
  const references = scope.task.aggregate === "skill" ? [sampleOf(design, metric, scope.reference)] : [];
  const varies = design.groups.flat().some(([from, to]) => to - from > 1);
  if (!varies || samples.length === 0 || references.includes(undefined)) return undefined;
  const all = [...samples, ...(references as Sample[])];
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
    return values.length === 1
      ? values[0]
      : all.map((_, sample) => eachResample((at) => meanOf(figuresIn(values, sample, at))));
  });
  // The plain mean of one group is that group's.
  if (means.length === 1 && references.length === 0) return means[0];
  const against = (at: number) => (references.length > 0 ? figuresIn(means, samples.length, at) : []);
  return samples.map((_, sample) =>
    eachResample((at) => overallOf(scope.task, metric, figuresIn(means, sample, at), against(at))),
  );
}

const figuresIn = (parts: Float64Array[][], sample: number, at: number) => parts.map((each) => each[sample][at]);
const eachResample = (figureAt: (at: number) => number) => new Float64Array(RESAMPLES).map((_, at) => figureAt(at));
