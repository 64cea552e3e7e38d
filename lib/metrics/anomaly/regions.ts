import { changesOver, firstStep, type Steps, type Sweep, stepsType } from "./sweep.ts";
import type { Truth } from "./truth.ts";

/** The events with their buffers, grown a point at a time and merged as they meet. */
export class Regions {
  count: number;
  /** For each step, how many buffer points it is the first to predict. */
  readonly buffered: Float64Array;
  /** For each step, how many regions it is the first to reach. */
  readonly reached: Float64Array;
  private readonly lows: Int32Array;
  private readonly highs: Int32Array;
  private readonly firsts: Steps;
  private readonly steps: Steps;
  /** 1 where regions that only abut merge too. */
  private readonly slack: number;

  constructor({ starts, ends }: Truth, sweep: Sweep, mergesAbutting: boolean) {
    this.count = starts.length;
    this.buffered = changesOver(sweep);
    this.reached = changesOver(sweep);
    this.lows = starts.slice();
    this.highs = ends.slice();
    this.firsts = new (stepsType(sweep.size))(this.count);
    this.steps = sweep.steps;
    this.slack = mergesAbutting ? 1 : 0;
    for (let j = 0; j < this.count; j++) {
      this.firsts[j] = firstStep(sweep, starts[j], ends[j]);
      this.reached[this.firsts[j]]++;
    }
  }

  /** Extends every region by one point before it, and by `after` (0 or 1) behind it. O(regions). */
  grow(after: number): void {
    const { lows, highs, firsts, steps, buffered, reached, count } = this;
    let kept = 0;
    for (let r = 0; r < count; r++) {
      const low = lows[r] - 1;
      const high = highs[r] + after;
      const previous = kept > 0 ? highs[kept - 1] : -1;
      let first = firsts[r];
      if (low > previous) {
        buffered[steps[low]]++;
        first = Math.min(first, steps[low]);
      }
      if (after === 1 && high < (r + 1 < count ? lows[r + 1] : steps.length)) {
        buffered[steps[high]]++;
        first = Math.min(first, steps[high]);
      }
      if (kept > 0 && low <= previous + this.slack) {
        firsts[kept - 1] = Math.min(firsts[kept - 1], first);
      } else {
        lows[kept] = low;
        firsts[kept++] = first;
      }
      highs[kept - 1] = high;
    }
    this.count = kept;
    reached.fill(0);
    for (let r = 0; r < kept; r++) reached[firsts[r]]++;
  }
}
