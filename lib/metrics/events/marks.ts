import { type Events, type Forecast, longestOf, type RowScore } from "./forecast.ts";
import { MEAN_PENALTY, PENALTIES, transportDistance } from "./transport.ts";

/** One row's events, chained by mark, so that a row costs its own length and not the number of marks. */
function chains({ gaps, marks }: Events, numMarks: number, longest: number) {
  const first = new Int32Array(numMarks).fill(-1);
  const next = new Int32Array(longest);
  const times = new Float64Array(longest);
  const taken = new Float64Array(longest);
  return {
    taken,
    link(from: number, to: number): void {
      for (let i = from, time = 0; i < to; i++) {
        time += gaps[i];
        times[i - from] = time;
      }
      for (let i = to - 1; i >= from; i--) {
        next[i - from] = first[marks[i]];
        first[marks[i]] = i - from;
      }
    },
    /** Moves the times of one mark into `taken`, and returns how many they are. A second time there are none. */
    take(mark: number): number {
      let count = 0;
      for (let at = first[mark]; at >= 0; at = next[at]) taken[count++] = times[at];
      first[mark] = -1;
      return count;
    },
  };
}

type MarkScore = (trueTimes: Float64Array, predictedTimes: Float64Array, trues: number, predicteds: number) => number;

/** Sums `score` over the marks that a row has on either side. */
function sumOverMarks({ truth, predicted, numMarks, lengths }: Forecast, score: MarkScore): RowScore {
  const longest = longestOf(lengths);
  const a = chains(truth, numMarks, longest);
  const b = chains(predicted, numMarks, longest);
  return (from, to) => {
    a.link(from, to);
    b.link(from, to);
    let sum = 0;
    for (let i = 2 * from; i < 2 * to; i++) {
      const mark = (i % 2 ? predicted : truth).marks[i >> 1];
      const trues = a.take(mark);
      const predicteds = b.take(mark);
      if (trues + predicteds > 0) sum += score(a.taken, b.taken, trues, predicteds);
    }
    return sum;
  };
}

/** With one event on a side, only the nearest pair can match, whatever the penalty. */
function withOneMatch(a: Float64Array, b: Float64Array, trues: number, predicteds: number): number {
  let nearest = Infinity;
  for (let i = 0; i < trues; i++)
    for (let j = 0; j < predicteds; j++) nearest = Math.min(nearest, Math.abs(a[i] - b[j]));
  let sum = 0;
  for (let c = 0; c < PENALTIES.length; c++) sum += Math.min(nearest, 2 * PENALTIES[c]);
  return sum / PENALTIES.length + (trues + predicteds - 2) * MEAN_PENALTY;
}

/** `otd`: each mark's transport distance, summed over the marks and averaged over the penalties. */
export function meanTransport(forecast: Forecast): RowScore {
  const row = new Float64Array(longestOf(forecast.lengths) + 1);
  return sumOverMarks(forecast, (a, b, trues, predicteds) => {
    if (trues === 0 || predicteds === 0) return (trues + predicteds) * MEAN_PENALTY;
    if (trues === 1 || predicteds === 1) return withOneMatch(a, b, trues, predicteds);
    let sum = 0;
    for (let c = 0; c < PENALTIES.length; c++) sum += transportDistance(a, b, PENALTIES[c], trues, predicteds, row);
    return sum / PENALTIES.length;
  });
}

/** `rmse-e`: the root mean square, over all marks, of the error in a mark's count. */
export function countError(forecast: Forecast): RowScore {
  const squares = sumOverMarks(forecast, (_a, _b, trues, predicteds) => (trues - predicteds) ** 2);
  return (from, to) => Math.sqrt(squares(from, to) / forecast.numMarks);
}

/** How many marks of a row are right. */
export function rightMarks({ truth, predicted }: Forecast): RowScore {
  return (from, to) => {
    let right = 0;
    for (let i = from; i < to; i++) if (truth.marks[i] === predicted.marks[i]) right++;
    return right;
  };
}
