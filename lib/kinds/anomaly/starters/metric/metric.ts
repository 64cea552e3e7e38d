/** The share of anomalous steps that score above 99% of the normal ones. */
export function myMetric(truth: number[], output: number[]): number {
  // 0/1 labels and scores, one for each step.
  const anomalous = output.filter((_, step) => truth[step] === 1);
  const normal = Float64Array.from(output.filter((_, step) => truth[step] === 0)).sort();
  if (anomalous.length === 0 || normal.length === 0) return Number.NaN;
  return anomalous.filter((score) => score > normal[Math.floor(0.99 * normal.length)]).length / anomalous.length;
}
