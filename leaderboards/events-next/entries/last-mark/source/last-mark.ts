// The last mark again, after the median gap of the context pool. Model-written.

// Every call of a case gets the same pool, so its median is found once.
const medians = new WeakMap<number[][], number>();

export function predictNextEvents(
  targetTimes: number[][],
  targetMarks: number[][],
  targetLengths: number[],
  contextTimes: number[][],
  _contextMarks: number[][],
  contextLengths: number[],
): [number[], number[]] {
  const gap = medians.get(contextTimes) ?? medianGap(contextTimes, contextLengths);
  medians.set(contextTimes, gap);
  return [
    targetLengths.map((length, i) => targetTimes[i][length - 1] + gap),
    targetLengths.map((length, i) => targetMarks[i][length - 1]),
  ];
}

function medianGap(times: number[][], lengths: number[]): number {
  const gaps = new Float64Array(lengths.reduce((sum, length) => sum + length - 1, 0));
  let at = 0;
  times.forEach((row, i) => {
    for (let j = 1; j < lengths[i]; j++) gaps[at++] = row[j] - row[j - 1];
  });
  gaps.sort();
  return at > 0 ? (gaps[(at - 1) >> 1] + gaps[at >> 1]) / 2 : 0;
}
