/**
 * Follows two running totals of one group of points (an event, a zone) through a sweep, and then the next group.
 * A group costs time for the steps that it touches only, so many small groups stay cheap.
 */
export class GroupTotals {
  /** Positive wherever a step is touched. */
  private readonly amounts: Float64Array;
  private readonly extras: Float64Array;
  private readonly touched: Int32Array;
  private count = 0;

  constructor(sweepSize: number) {
    this.amounts = new Float64Array(sweepSize + 1);
    this.extras = new Float64Array(sweepSize + 1);
    this.touched = new Int32Array(sweepSize + 2);
  }

  /** From `step` on, the group has `amount` (positive) and `extra` more. */
  add(step: number, amount: number, extra: number): void {
    if (this.amounts[step] === 0) this.touched[this.count++] = step;
    this.amounts[step] += amount;
    this.extras[step] += extra;
  }

  /** Ends the group: adds to `changes` how its value moves at each step, and returns its first step. */
  drain(changes: Float64Array, value: (amount: number, extra: number) => number): number {
    const { amounts, extras, touched, count } = this;
    this.sortTouched();
    let amount = 0;
    let extra = 0;
    let before = 0;
    for (let i = 0; i < count; i++) {
      const step = touched[i];
      amount += amounts[step];
      extra += extras[step];
      amounts[step] = 0;
      extras[step] = 0;
      const now = value(amount, extra);
      changes[step] += now - before;
      before = now;
    }
    this.count = 0;
    return touched[0];
  }

  private sortTouched(): void {
    const { amounts, touched, count } = this;
    if (count * count > 4 * amounts.length && 32 * count > amounts.length) {
      for (let step = 0, at = 0; at < count; step++) if (amounts[step] > 0) touched[at++] = step;
      return;
    }
    if (count > 80) {
      touched.subarray(0, count).sort();
      return;
    }
    for (let i = 1; i < count; i++) {
      const step = touched[i];
      let at = i;
      for (; at > 0 && touched[at - 1] > step; at--) touched[at] = touched[at - 1];
      touched[at] = step;
    }
  }
}
