/** The first position in `sorted` whose value is not below `value`. */
function firstAtLeast(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Ranks from 1 for the least value, equal values sharing the mean of theirs. `ties` is Σ(t³ − t) over runs of t equals.
 *
 * @example midRanks(Float64Array.of(5, 2, 5)) // { ranks: [2.5, 1, 2.5], ties: 6 }
 */
export function midRanks(values: Float64Array): { ranks: Float64Array; ties: number } {
  const sorted = values.slice().sort();
  const rankAt = new Float64Array(values.length);
  let ties = 0;
  for (let from = 0, to = 1; from < sorted.length; from = to++) {
    while (to < sorted.length && sorted[to] === sorted[from]) to++;
    rankAt[from] = (from + 1 + to) / 2;
    ties += (to - from) ** 3 - (to - from);
  }
  const ranks = new Float64Array(values.length);
  for (let at = 0; at < values.length; at++) ranks[at] = rankAt[firstAtLeast(sorted, values[at])];
  return { ranks, ties };
}

/**
 * Places as in sport: equals share the better one, and the next is left out. Null has no place.
 *
 * @example placesOf([3, null, 7, 7], "higher") // [3, null, 1, 1]
 */
export function placesOf(values: (number | null | undefined)[], better: "higher" | "lower"): (number | null)[] {
  const sign = better === "higher" ? -1 : 1;
  const sorted = Float64Array.from(values.flatMap((value) => (typeof value === "number" ? sign * value : []))).sort();
  return values.map((value) => (typeof value === "number" ? 1 + firstAtLeast(sorted, sign * value) : null));
}
