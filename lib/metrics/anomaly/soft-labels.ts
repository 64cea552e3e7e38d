import { changesOver, type Sweep } from "./sweep.ts";
import type { Truth } from "./truth.ts";

/**
 * How far the soft labels in the buffers fall short of 1, summed by step. A point that two events reach has
 * label 1, so only those that one event reaches are visited, and dense events soon cost nothing.
 */
export class Shortfall {
  private readonly byStep: Float64Array;
  private readonly byDistance: Float64Array;
  /** The events that may still have points to themselves. */
  private readonly lone: Int32Array;
  private loneCount: number;
  private readonly truth: Truth;
  private readonly steps: Uint16Array;

  constructor(truth: Truth, sweep: Sweep, widest: number) {
    this.truth = truth;
    this.steps = sweep.steps;
    this.byStep = changesOver(sweep);
    this.byDistance = new Float64Array(Math.min(widest >> 1, sweep.steps.length) + 1);
    this.loneCount = truth.starts.length;
    this.lone = new Int32Array(this.loneCount);
    for (let j = 0; j < this.loneCount; j++) this.lone[j] = j;
  }

  /** The shortfall at a width whose buffers reach `before` and `after` points. Widths must not shrink. */
  at(width: number, before: number, after: number): Float64Array {
    const { byStep, byDistance, lone, steps } = this;
    const { starts, ends } = this.truth;
    byStep.fill(0);
    const farthest = Math.min(before, byDistance.length - 1);
    for (let d = 1; d <= farthest; d++) byDistance[d] = 1 - Math.sqrt(1 - d / width);
    let kept = 0;
    for (let at = 0; at < this.loneCount; at++) {
      const j = lone[at];
      const start = starts[j];
      const end = ends[j];
      // Neither neighbour reaches low..high.
      const low = j > 0 ? ends[j - 1] + after + 1 : 0;
      const high = j + 1 < starts.length ? starts[j + 1] - before - 1 : steps.length - 1;
      if (low > high) continue;
      lone[kept++] = j;
      for (let i = Math.max(low, start - before), last = Math.min(high, start - 1); i <= last; i++) {
        byStep[steps[i]] += byDistance[start - i];
      }
      for (let i = Math.max(low, end + 1), last = Math.min(high, end + after); i <= last; i++) {
        byStep[steps[i]] += byDistance[i - end];
      }
    }
    this.loneCount = kept;
    return byStep;
  }
}
