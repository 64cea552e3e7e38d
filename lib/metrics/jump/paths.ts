import { LEAST_PROBABILITY } from "./distances.ts";
import { pointMass, propagator } from "./marginals.ts";
import type { Rates } from "./rates.ts";

/** The snapshots of one path, at increasing times. */
export interface Path {
  times: ArrayLike<number>;
  labels: ArrayLike<number>;
}

/** How often each label is seen at each time. */
export interface Frequencies {
  times: number[];
  /** (times, K); each row sums to 1. */
  shares: number[][];
  /** The paths share no grid, so neighbouring snapshots were pooled at their mean time. */
  pooled: boolean;
}

/** Times this close, as a share of the last one, differ only by round-off. */
const SAME_TIME = 1e-9;
/** On a shared grid the average time is seen by at least this share of the paths. */
const LEAST_SHARED = 0.1;

/** Label frequencies over time. Without a shared grid, each bin takes as many snapshots as there are paths. */
export function frequencies(paths: Path[], states: number): Frequencies {
  const labelsAt = new Map<number, number[]>();
  let snapshots = 0;
  for (const { times, labels } of paths) {
    snapshots += times.length;
    for (let at = 0; at < times.length; at++)
      (labelsAt.get(times[at]) ?? labelsAt.set(times[at], []).get(times[at]))?.push(labels[at]);
  }
  const sorted = Float64Array.from(labelsAt.keys()).sort();
  const isNew = (time: number, at: number) => at === 0 || time - sorted[at - 1] > SAME_TIME * sorted[sorted.length - 1];
  const pooled =
    snapshots / sorted.filter(isNew).length < Math.max(LEAST_SHARED * paths.length, Math.min(2, paths.length));
  const bins: { time: number; size: number; counts: number[] }[] = [];
  sorted.forEach((time, at) => {
    if (at === 0 || (isNew(time, at) && (!pooled || bins[bins.length - 1].size >= paths.length)))
      bins.push({ time, size: 0, counts: new Array<number>(states).fill(0) });
    const bin = bins[bins.length - 1];
    const labels = labelsAt.get(time) as number[];
    for (const label of labels) bin.counts[label]++;
    bin.size += labels.length;
    bin.time += ((time - bin.time) * labels.length) / bin.size;
  });
  return {
    times: bins.map(({ time }) => time),
    shares: bins.map(({ counts, size }) => counts.map((count) => count / size)),
    pooled,
  };
}

/** The mean of −ln P(next label | label, time between) over consecutive snapshots; null without such a pair. */
export function transitionLoss(rates: Rates, paths: Path[]): number | null {
  const advance = propagator(rates);
  const known = rates.map(() => new Map<number, number[]>());
  let total = 0;
  let pairs = 0;
  for (const { times, labels } of paths) {
    for (let at = 1; at < times.length; at++, pairs++) {
      const from = labels[at - 1];
      const gap = times[at] - times[at - 1];
      const next = known[from].get(gap) ?? advance(pointMass(rates.length, from), gap);
      // A grid has few distinct gaps. Without one there is nothing to reuse.
      if (known[from].size < 1000) known[from].set(gap, next);
      total -= Math.log(Math.max(next[labels[at]], LEAST_PROBABILITY));
    }
  }
  return pairs > 0 ? total / pairs : null;
}
