import type { Steps } from "./sweep.ts";

/** A buffer reaches half its width at most, so the terms left out add less than 1e-13 a point. */
const TERMS = 34;

/** 1 − √(1 − x) = Σ COEFFICIENTS[k] · x^(k+1). */
const COEFFICIENTS = [0.5];
for (let k = 1; k < TERMS; k++) COEFFICIENTS.push((COEFFICIENTS[k - 1] * (k - 0.5)) / (k + 1));

/**
 * For each step, the summed powers of its buffer points' distances from their events. The shortfall at any width is a
 * power series in those, so a wide buffer costs only the points that join or leave it.
 */
export class DistanceMoments {
  private readonly moments: Float64Array;
  /** For each side of each event, the nearest and farthest distance that is counted now. */
  private readonly nearest: Int32Array;
  private readonly farthest: Int32Array;
  private readonly steps: Steps;

  constructor(steps: Steps, sweepSize: number, sides: number) {
    this.steps = steps;
    this.moments = new Float64Array((sweepSize + 1) * TERMS);
    this.nearest = new Int32Array(sides).fill(1);
    this.farthest = new Int32Array(sides);
  }

  /** One side now holds the points `edge + direction·d` for d from `near` to `far`. `near` never shrinks. */
  move(side: number, edge: number, direction: number, near: number, far: number): void {
    const [wasNear, wasFar] = [this.nearest[side], this.farthest[side]];
    for (let d = wasNear; d <= Math.min(wasFar, near - 1); d++) this.count(edge + direction * d, d, -1);
    for (let d = Math.max(near, far + 1); d <= wasFar; d++) this.count(edge + direction * d, d, -1);
    for (let d = Math.max(near, wasFar + 1); d <= far; d++) this.count(edge + direction * d, d, 1);
    this.nearest[side] = near;
    this.farthest[side] = far;
  }

  /** Writes each step's Σ (1 − √(1 − d/width)). */
  evaluate(width: number, byStep: Float64Array): void {
    const weights = COEFFICIENTS.map((coefficient, k) => coefficient / width ** (k + 1));
    for (let step = 0; step < byStep.length; step++) {
      let sum = 0;
      for (let k = 0; k < TERMS; k++) sum += weights[k] * this.moments[step * TERMS + k];
      byStep[step] = sum;
    }
  }

  private count(point: number, distance: number, sign: number): void {
    const first = this.steps[point] * TERMS;
    for (let k = 0, power = sign * distance; k < TERMS; k++, power *= distance) this.moments[first + k] += power;
  }
}
