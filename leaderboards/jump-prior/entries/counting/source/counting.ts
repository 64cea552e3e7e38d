// Changes of label between consecutive snapshots, over the time spent in the earlier label. It misses double jumps,
// so it underestimates fast rates, and it takes each wrong label for two jumps. Model-written.

export function estimateMjpParameters(
  grid: number[][],
  values: number[][],
  lengths: number[],
  states: number,
): [Float64Array[], Float64Array] {
  const rates = Array.from({ length: states }, () => new Float64Array(states));
  const exposure = new Float64Array(states);
  const initial = new Float64Array(states);
  for (let path = 0; path < lengths.length; path++) {
    const [times, labels] = [grid[path], values[path]];
    initial[labels[0]] += 1 / lengths.length;
    for (let at = 1; at < lengths[path]; at++) {
      const from = labels[at - 1];
      exposure[from] += times[at] - times[at - 1];
      rates[from][labels[at]]++;
      rates[from][from]--;
    }
  }
  return [rates.map((row, from) => row.map((count) => (exposure[from] > 0 ? count / exposure[from] : 0))), initial];
}
