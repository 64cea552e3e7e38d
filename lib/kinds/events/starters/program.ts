// An event predictor.

// EVOLVE-BLOCK-START
// The last mark again, after the context's mean gap.
import { sum } from "simple-statistics";

/**
 * Times and marks are [sequence][event], with zeros past each length. Targets are the histories to continue, and the
 * context holds whole sequences from the same source. Marks run from 0 to numMarks − 1.
 * Returns the absolute time and the mark of each target's next event.
 */
export function predictNextEvents(
  targetTimes: number[][],
  targetMarks: number[][],
  targetLengths: number[],
  contextTimes: number[][],
  _contextMarks: number[][],
  contextLengths: number[],
  _numMarks: number,
): [number[], number[]] {
  const spans = contextLengths.map((length, i) => contextTimes[i][length - 1]);
  const gap = sum(spans) / Math.max(1, sum(contextLengths) - contextLengths.length);
  return [
    targetLengths.map((length, i) => targetTimes[i][length - 1] + gap),
    targetLengths.map((length, i) => targetMarks[i][length - 1]),
  ];
}
// EVOLVE-BLOCK-END
