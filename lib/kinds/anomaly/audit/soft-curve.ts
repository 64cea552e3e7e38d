import type { Variant } from "../../../metrics/anomaly/buffered-areas.ts";
import { distinctGrid, rankGrid } from "../../../metrics/anomaly/grids.ts";
import { firstStep, type Sweep, sweep } from "../../../metrics/anomaly/sweep.ts";
import type { Truth } from "../../../metrics/anomaly/truth.ts";
import { Ranking } from "../../../metrics/ranking.ts";

export type Integration = "steps" | "trapezoids";

export const variantOf = (convention: string): Variant =>
  convention === "tab" ? "old" : convention === "exact" ? "exact" : "new";

/** The thresholds that a convention's VUS takes. */
export function vusSweep(scores: ArrayLike<number>, convention: string): Sweep {
  const ranking = new Ranking(Float64Array.from(scores));
  return sweep(ranking, convention === "exact" ? distinctGrid([ranking.scores]) : rankGrid(ranking), "from");
}

/**
 * The buffered PR area at one width, split among the events. Each threshold's gain in area goes to the points that
 * it adds, by their soft labels, and a buffer point belongs to the nearer event. Slower than the metric itself, but
 * it takes any pairing of buffer and integration.
 */
export function areaByEvent(truth: Truth, steps: Sweep, width: number, variant: Variant, rule: Integration): number[] {
  const before = width >> 1;
  const after = variant === "old" ? Math.max(0, before - 1) : before;
  const points = softPoints(truth, width, before, after);
  const credit = new Float64Array(steps.size + 1);
  const buffer = new Float64Array(steps.size + 1);
  for (const { at, label } of points) {
    credit[steps.steps[at]] += label;
    if (!truth.labels[at]) buffer[steps.steps[at]] += label;
  }
  const firsts = regionsOf(truth, before, after, variant).map(([from, to]) => firstStep(steps, from, to));
  const reached = new Float64Array(steps.size + 1);
  for (const step of firsts) reached[step]++;
  const wholeBuffer = buffer.reduce((a, b) => a + b);
  const worth = new Float64Array(steps.size + 1);
  let [total, buffered, found, lastRecall, lastPrecision] = [0, 0, 0, 0, 1];
  for (let step = 0; step < steps.size; step++) {
    total += credit[step];
    buffered += buffer[step];
    found += reached[step];
    const mass = truth.anomalous + (variant === "old" ? wholeBuffer : buffered) / 2;
    const recall = (Math.min(total / mass, 1) * found) / firsts.length;
    const precision = total / steps.predicted[step];
    const height = rule === "steps" ? precision : (precision + lastPrecision) / 2;
    if (credit[step] > 0) worth[step] = ((recall - lastRecall) * height) / credit[step];
    [lastRecall, lastPrecision] = [recall, precision];
  }
  const areas = new Array<number>(truth.starts.length).fill(0);
  for (const { at, label, event } of points) areas[event] += label * worth[steps.steps[at]];
  return areas;
}

/** The mean of `areaByEvent` over the widths from 0 to `widest`. */
export function volumeByEvent(truth: Truth, steps: Sweep, widest: number, variant: Variant, rule: Integration) {
  const volumes = new Array<number>(truth.starts.length).fill(0);
  for (let width = 0; width <= widest; width++) {
    areaByEvent(truth, steps, width, variant, rule).forEach((area, event) => {
      volumes[event] += area / (widest + 1);
    });
  }
  return volumes;
}

/** Every point with a soft label above 0. */
function softPoints({ starts, ends, labels }: Truth, width: number, before: number, after: number) {
  const points: { at: number; label: number; event: number }[] = [];
  const term = (distance: number, reach: number) => (distance <= reach ? Math.sqrt(1 - distance / width) : 0);
  // In the gap before event `next`. Two events' terms pass 1, so the two nearest on each side are enough.
  const addBuffer = (at: number, next: number) => {
    const [behind, ahead] = [at - ends[next - 1], starts[next] - at];
    const sum =
      term(behind, after) +
      term(ahead, before) +
      term(at - ends[next - 2], after) +
      term(starts[next + 1] - at, before);
    points.push({ at, label: Math.min(1, sum), event: next === starts.length || behind < ahead ? next - 1 : next });
  };
  for (let event = 0, at = 0; event < starts.length; event++) {
    for (at = Math.max(at, starts[event] - before); at < starts[event]; at++) addBuffer(at, event);
    for (; at <= ends[event]; at++) points.push({ at, label: 1, event });
    const stop = Math.min(ends[event] + after + 1, starts[event + 1] ?? labels.length);
    for (; at < stop; at++) addBuffer(at, event + 1);
  }
  return points;
}

/** Events with their buffers. They merge where they overlap, and in all but the new variant also where they abut. */
function regionsOf({ starts, ends, labels }: Truth, before: number, after: number, variant: Variant): number[][] {
  const regions: number[][] = [];
  starts.forEach((start, event) => {
    const [from, to] = [Math.max(0, start - before), Math.min(labels.length - 1, ends[event] + after)];
    const last = regions.at(-1);
    if (last && from <= last[1] + Number(variant !== "new")) last[1] = to;
    else regions.push([from, to]);
  });
  return regions;
}
