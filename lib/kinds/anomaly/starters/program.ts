// An anomaly detector.

// EVOLVE-BLOCK-START
// How far each step lies from the training part's median.
import { median, standardDeviation } from "simple-statistics";

/** Both are [step][channel]. Returns a score for each step of test; higher is more anomalous. */
export function detect(train: number[][], test: number[][]): number[] {
  const channels = train[0].map((_, channel) => train.map((row) => row[channel]));
  const centres = channels.map((values) => median(values));
  const spreads = channels.map((values) => standardDeviation(values) + 1e-9);
  return test.map((row) =>
    row.reduce((most, value, c) => Math.max(most, Math.abs(value - centres[c]) / spreads[c]), 0),
  );
}
// EVOLVE-BLOCK-END
