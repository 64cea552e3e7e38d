// A rate estimator for Markov jump processes.

// EVOLVE-BLOCK-START
// Changes of label, over the time spent in each state.
/**
 * Times and labels are [path][snapshot], with zeros after each path's length. A label may be wrong, and jumps between
 * two snapshots are unseen. Returns the rates [from][to], whose diagonal is ignored, and the initial distribution.
 */
export function estimateMjpParameters(
  observationGrid: number[][],
  observationValues: number[][],
  seqLengths: number[],
  nStates: number,
): [number[][], number[]] {
  const counts = Array.from({ length: nStates }, () => new Array<number>(nStates).fill(0));
  const exposure = new Array<number>(nStates).fill(1e-12);
  const first = new Array<number>(nStates).fill(1);
  observationValues.forEach((labels, path) => {
    first[labels[0]]++;
    for (let at = 1; at < seqLengths[path]; at++) {
      counts[labels[at - 1]][labels[at]]++;
      exposure[labels[at - 1]] += observationGrid[path][at] - observationGrid[path][at - 1];
    }
  });
  const rates = counts.map((row, from) => row.map((count) => count / exposure[from]));
  return [rates, first.map((count) => count / (seqLengths.length + nStates))];
}
// EVOLVE-BLOCK-END
