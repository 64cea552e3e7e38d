/** The prices of an unmatched event that `otd` is averaged over, as in HYPRO, CDiff and OpenFIM. */
export const PENALTIES = [0.05, 0.5, 1, 1.5, 2, 3, 4];

export const MEAN_PENALTY = PENALTIES.reduce((a, b) => a + b) / PENALTIES.length;

/**
 * Optimal transport distance between two sorted lists of event times (Mei, Qin and Eisner 2019).
 * Moving an event costs the distance moved; leaving one unmatched costs `penalty`. O(a·b) time, O(b) space.
 * A caller with many short lists passes their lengths and one `row` of b + 1 cells, and reuses all three arrays.
 *
 * @example transportDistance(Float64Array.of(1, 4), Float64Array.of(1.5), 2) // 2.5
 */
export function transportDistance(
  a: Float64Array,
  b: Float64Array,
  penalty: number,
  aLength = a.length,
  bLength = b.length,
  row = new Float64Array(bLength + 1),
): number {
  for (let j = 0; j <= bLength; j++) row[j] = j * penalty;
  for (let i = 0; i < aLength; i++) {
    let diagonal = row[0];
    let left = diagonal + penalty;
    row[0] = left;
    for (let j = 1; j <= bLength; j++) {
      const above = row[j];
      left = Math.min(Math.min(above, left) + penalty, diagonal + Math.abs(a[i] - b[j - 1]));
      row[j] = left;
      diagonal = above;
    }
  }
  return row[bLength];
}
