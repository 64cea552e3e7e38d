import { GroupTotals } from "./group-totals.ts";
import { accumulate, changesOver, type Sweep } from "./sweep.ts";
import type { Truth } from "./truth.ts";

/** The worth of a run of `length` points, `covered` of them by `pieces` runs of the other side. */
export type Worth = (length: number, covered: number, pieces: number) => number;

/** A predicted run `from..to` that exists from step `born` until just before step `dies`. */
export type RunVisitor = (from: number, to: number, born: number, dies: number) => void;

/** At each step, the summed worth of the events that hold a predicted point. O(A). */
export function eventWorth({ starts, ends }: Truth, sweep: Sweep, worth: Worth): Float64Array {
  const { steps } = sweep;
  const changes = changesOver(sweep);
  const totals = new GroupTotals(sweep.size);
  let length = 0;
  const value = (covered: number, pieces: number) => worth(length, covered, pieces);
  for (let j = 0; j < starts.length; j++) {
    length = ends[j] - starts[j] + 1;
    for (let i = starts[j]; i <= ends[j]; i++) {
      // A new point is a piece of its own, less one for each neighbour that came before it.
      const left = i > starts[j] && steps[i - 1] <= steps[i] ? 1 : 0;
      const right = i < ends[j] && steps[i + 1] < steps[i] ? 1 : 0;
      totals.add(steps[i], 1, 1 - left - right);
    }
    totals.drain(changes, value);
  }
  return accumulate(changes);
}

/**
 * At each step, the summed worth of the predicted runs that touch an event. `visit` sees every run,
 * in the order of their ends. A sweep has at most n distinct runs, found with one stack. O(n).
 */
export function runWorth(truth: Truth, sweep: Sweep, worth: Worth, visit: RunVisitor): Float64Array {
  const { labels } = truth;
  const { steps, size } = sweep;
  const changes = changesOver(sweep);
  // The open runs, outermost first: birth, start, and the anomalous points and ended events before the start.
  const born = new Int32Array(size + 1).fill(size);
  const start = new Int32Array(size + 1);
  const pointsBefore = new Int32Array(size + 1);
  const eventsBefore = new Int32Array(size + 1);
  let top = 0;
  let points = 0;
  let begun = 0;
  for (let i = 0; i <= steps.length; i++) {
    const step = i < steps.length ? steps[i] : size;
    const label = i < steps.length ? labels[i] : 0;
    const continues = label === 1 && i > 0 ? labels[i - 1] : 0;
    if (step < born[top]) {
      born[++top] = step;
      start[top] = i;
      pointsBefore[top] = points;
      eventsBefore[top] = begun - continues;
    }
    while (step > born[top]) {
      const dies = Math.min(step, born[top - 1]);
      visit(start[top], i - 1, born[top], dies);
      if (points > pointsBefore[top]) {
        const value = worth(i - start[top], points - pointsBefore[top], begun - eventsBefore[top]);
        changes[born[top]] += value;
        changes[dies] -= value;
      }
      // The run grows into one that is born later from the same start, or joins the one around it.
      if (step < born[top - 1]) born[top] = step;
      else top--;
    }
    points += label;
    begun += label - continues;
  }
  return accumulate(changes);
}
