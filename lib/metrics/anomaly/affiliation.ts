import { BEST_OF_EVEN, type Declaration, EVERY, TEN_RATIOS } from "./declaration.ts";
import { GroupTotals } from "./group-totals.ts";
import { accumulate, type Curve, changesOver, emptyCurve, harmonic, type Steps, type Sweep, share } from "./sweep.ts";
import type { Truth } from "./truth.ts";

const DIFFERENCES = {
  "tsb-ad": `${BEST_OF_EVEN} Constant scores leave it undefined.`,
  "time-rcd":
    "At the best Affiliation-F of 1500 quantiles of the scores, found with the labels. An undefined F counts as 0.",
  tab: `${TEN_RATIOS} A threshold that leaves it undefined drops out of the mean.`,
  exact: EVERY,
};

export const AFFILIATION_METRICS: Declaration[] = [
  {
    id: "affiliation-f",
    title: "Affiliation-F",
    summary: "The harmonic mean of affiliation precision and recall.",
    differences: DIFFERENCES,
  },
  {
    id: "affiliation-precision",
    title: "Affiliation-P",
    summary: "How much nearer predicted time lies to its event than a random time would.",
    differences: DIFFERENCES,
  },
  {
    id: "affiliation-recall",
    title: "Affiliation-R",
    summary: "How much nearer an event lies to the predictions than to a random time.",
    differences: DIFFERENCES,
  },
];

/** In continuous time: the event is [start, end), and the time nearer to it than to any other is [from, to). */
interface Zone {
  from: number;
  start: number;
  end: number;
  to: number;
}

const average = (length: number, integral: number) => integral / length;

/**
 * Affiliation precision, recall and F (Huet, Navarro and Rossi 2022): how much nearer predictions and
 * events are to each other than chance would put them, zone by zone. The integrals are in closed form. O(n).
 */
export function affiliation({ starts, ends, labels }: Truth, sweep: Sweep, epsilon: number): Curve {
  const zones = starts.length;
  const precise = changesOver(sweep);
  const occupied = changesOver(sweep);
  const recalled = changesOver(sweep);
  const totals = new GroupTotals(sweep.size);
  const stack: number[] = [];
  for (let j = 0; j < zones; j++) {
    const zone = {
      from: j === 0 ? 0 : (ends[j - 1] + 1 + starts[j]) / 2,
      start: starts[j],
      end: ends[j] + 1,
      to: j === zones - 1 ? labels.length : (ends[j] + 1 + starts[j + 1]) / 2,
    };
    addPrecision(zone, sweep.steps, totals);
    occupied[totals.drain(precise, average)]++;
    addRecall(zone, sweep, stack, recalled);
  }
  for (const changes of [precise, occupied, recalled]) accumulate(changes);
  const { precision, recall, f } = emptyCurve(sweep);
  for (let step = 0; step < sweep.size; step++) {
    precision[step] = occupied[step] === 0 ? Number.NaN : share(precise[step], occupied[step]);
    recall[step] = zones === 0 ? Number.NaN : share(recalled[step], zones);
    f[step] = harmonic(precision[step], recall[step], epsilon);
  }
  return { precision, recall, f };
}

/** Adds each point's length in the zone, and its integral of the chance that a random time is farther off. */
function addPrecision({ from, start, end, to }: Zone, steps: Steps, totals: GroupTotals): void {
  for (let i = start; i < end; i++) totals.add(steps[i], 1, 1);
  const margin = Math.min(start - from, to - end);
  const scale = 1 / (to - from);
  for (let side = -1; side <= 1; side += 2) {
    const room = side < 0 ? start - from : to - end;
    let i = side < 0 ? start - 1 : end;
    for (let near = 0; near < room; near++, i += side) {
      const width = near + 1 <= room ? 1 : 0.5;
      const middle = near + width / 2;
      // The mean of min(d, margin) over the point; a margin that ends in a half bends it in the middle.
      const capped = middle < margin ? middle : middle === margin ? margin - 0.125 : margin;
      totals.add(steps[i], width, width * (1 - (end - start + middle + capped) * scale));
    }
  }
}

/**
 * Adds the recall that each point gains when it splits the gap between the nearest points predicted before it.
 * Outside the event, a point matters only if it is predicted before all those that lie nearer.
 */
function addRecall(zone: Zone, { steps, size }: Sweep, stack: number[], gains: Float64Array): void {
  const { from, start, end, to } = zone;
  let top = 0;
  for (let i = start - 1, first = size; i + 1 > from && first > 0; i--) {
    if (steps[i] >= first) continue;
    first = steps[i];
    stack[top++] = i;
  }
  for (let low = 0, high = top - 1; low < high; low++, high--) [stack[low], stack[high]] = [stack[high], stack[low]];
  const whole = (to - from) * (end - start);
  for (let i = start, first = size; top > 0 || i < to; i++) {
    const step = i < to ? steps[i] : -1;
    if (i >= end) {
      if (step >= first) continue;
      first = step;
    }
    const right = i < to ? i : Number.POSITIVE_INFINITY;
    while (top > 0 && steps[stack[top - 1]] > step) {
      const point = stack[--top];
      const left = top > 0 ? stack[top - 1] + 1 : Number.NEGATIVE_INFINITY;
      const before = top === 0 && i >= to ? whole : gapLoss(zone, left, right);
      gains[steps[point]] += (before - gapLoss(zone, left, point) - gapLoss(zone, point + 1, right)) / whole;
    }
    if (i < to) stack[top++] = i;
  }
}

/** The integral of d + min(d, m) over the part of the event between predicted times `left` and `right`. */
function gapLoss({ from, start, end, to }: Zone, left: number, right: number): number {
  const middle = (left + right) / 2;
  const low = Math.max(left, start);
  const high = Math.min(right, end);
  const turn = Math.max(low, Math.min(middle, high));
  let loss = 0;
  if (turn > low) loss += lossUpTo(turn - left, to - left) - lossUpTo(low - left, to - left);
  if (high > turn) loss += lossUpTo(right - turn, right - from) - lossUpTo(right - high, right - from);
  return loss;
}

/** The integral of d + min(d, room − d) from 0 to `distance`. */
function lossUpTo(distance: number, room: number): number {
  return 2 * distance <= room ? distance * distance : room * (distance - room / 4);
}
