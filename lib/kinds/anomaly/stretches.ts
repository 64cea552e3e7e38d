/** Steps `from` up to `to`, whose highest score is at `peak`. */
export interface Stretch {
  from: number;
  to: number;
  peak: number;
}

const MOST_SAMPLED = 10_000;
/** A stretch goes on across this many low scores. */
const DIP = 10;

/**
 * The stretches around the highest scores, highest first. Each reaches as far as the scores stay above halfway from
 * their median to its peak. The slope of an earlier stretch is no new one.
 *
 * @example topStretches(Float64Array.of(0, 0, 3, 4, 0, 0, 0), 5) // [{ from: 2, to: 4, peak: 3 }]
 */
export function topStretches(scores: Float64Array, most: number): Stretch[] {
  const stride = Math.ceil(scores.length / MOST_SAMPLED);
  const sample = Float64Array.from(
    { length: Math.ceil(scores.length / stride) },
    (_, at) => scores[at * stride],
  ).sort();
  const median = sample[(sample.length - 1) >> 1];
  const free = scores.slice();
  const stretches: Stretch[] = [];
  for (let round = 0; stretches.length < most && round < 4 * most; round++) {
    let peak = 0;
    for (let step = 1; step < free.length; step++) if (free[step] > free[peak]) peak = step;
    if (!(free[peak] > median)) break;
    const level = (median + free[peak]) / 2;
    const reach = (way: number) => {
      let end = peak;
      for (let step = peak; Math.abs(step - end) <= DIP && step >= 0 && step < free.length; step += way)
        if (free[step] > level) end = step;
      return end;
    };
    const [from, to] = [reach(-1), reach(1) + 1];
    free.fill(-Infinity, from, to);
    if (!stretches.some((other) => from <= other.to + DIP && to >= other.from - DIP))
      stretches.push({ from, to, peak });
  }
  return stretches;
}
