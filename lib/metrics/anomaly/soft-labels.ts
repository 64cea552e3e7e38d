import { DistanceMoments } from "./distance-moments.ts";
import { changesOver, type Steps, type Sweep } from "./sweep.ts";
import type { Truth } from "./truth.ts";

/** Past this reach, visiting every buffer point at every width would cost the square of the events' length. */
const LONGEST_VISITED = 160;

/**
 * How far the soft labels in the buffers fall short of 1, summed by step. A point that two events reach has
 * label 1, so only those that one event reaches are visited, and dense events soon cost nothing.
 */
export class Shortfall {
  private readonly byStep: Float64Array;
  private readonly byDistance = new Float64Array(LONGEST_VISITED + 1);
  private moments?: DistanceMoments;
  /** The events that may still have points to themselves. */
  private readonly lone: Int32Array;
  private loneCount: number;
  private readonly truth: Truth;
  private readonly steps: Steps;

  constructor(truth: Truth, sweep: Sweep) {
    this.truth = truth;
    this.steps = sweep.steps;
    this.byStep = changesOver(sweep);
    this.loneCount = truth.starts.length;
    this.lone = new Int32Array(this.loneCount);
    for (let j = 0; j < this.loneCount; j++) this.lone[j] = j;
  }

  /** The shortfall at a width whose buffers reach `before` and `after` points. Widths must not shrink. */
  at(width: number, before: number, after: number): Float64Array {
    const { byStep, byDistance, lone, steps } = this;
    const { starts, ends } = this.truth;
    if (before > LONGEST_VISITED) this.moments ??= new DistanceMoments(steps, byStep.length - 1, 2 * starts.length);
    else for (let d = 1; d <= before; d++) byDistance[d] = 1 - Math.sqrt(1 - d / width);
    byStep.fill(0);
    let kept = 0;
    for (let at = 0; at < this.loneCount; at++) {
      const j = lone[at];
      // Neither neighbour reaches low..high.
      const low = j > 0 ? ends[j - 1] + after + 1 : 0;
      const high = j + 1 < starts.length ? starts[j + 1] - before - 1 : steps.length - 1;
      this.addSide(2 * j, starts[j], -1, Math.max(1, starts[j] - high), Math.min(before, starts[j] - low));
      this.addSide(2 * j + 1, ends[j], 1, Math.max(1, low - ends[j]), Math.min(after, high - ends[j]));
      if (low <= high) lone[kept++] = j;
    }
    this.loneCount = kept;
    this.moments?.evaluate(width, byStep);
    return byStep;
  }

  private addSide(side: number, edge: number, direction: number, near: number, far: number): void {
    const { byStep, byDistance, steps, moments } = this;
    if (moments) moments.move(side, edge, direction, near, far);
    else for (let d = near; d <= far; d++) byStep[steps[edge + direction * d]] += byDistance[d];
  }
}
