/**
 * The steps to draw of a long series: the least and the greatest value of each of `buckets` stretches, in order.
 * Unlike every n-th step, this loses no spike. A stretch with no number keeps one step, so that a gap stays a gap.
 *
 * @example peakSteps([0, 1, 9, 1, 2, -4, 2, 3], 2) // [0, 2, 5, 7]
 */
export function peakSteps(values: ArrayLike<number>, buckets: number): number[] {
  if (values.length <= 2 * buckets) return Array.from(values, (_, step) => step);
  const steps: number[] = [];
  for (let bucket = 0; bucket < buckets; bucket++) {
    const from = Math.floor((bucket * values.length) / buckets);
    const to = Math.floor(((bucket + 1) * values.length) / buckets);
    let [least, most] = [from, from];
    for (let step = from + 1; step < to; step++) {
      if (values[step] < values[least] || Number.isNaN(values[least])) least = step;
      if (values[step] > values[most] || Number.isNaN(values[most])) most = step;
    }
    steps.push(Math.min(least, most));
    if (least !== most) steps.push(Math.max(least, most));
  }
  return steps;
}

/** Bands in order, joined where less than `gap` lies between them. */
export function joinBands(bands: [number, number][], gap: number): [number, number][] {
  const joined: [number, number][] = [];
  for (const [from, to] of bands.toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && from - last[1] < gap) last[1] = Math.max(last[1], to);
    else joined.push([from, to]);
  }
  return joined;
}
