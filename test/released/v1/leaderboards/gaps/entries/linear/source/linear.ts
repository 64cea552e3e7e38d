// Linear interpolation in time within each column. The nearest value is held at both ends, and an empty column is 0.
// On an even grid this is TSI-Bench's Linear. Model-written.

export function impute(values: number[][], times: number[]): number[][] {
  const steps = times.length;
  for (let column = 0; column < values[0].length; column++) {
    let last = -1;
    for (let next = 0; next <= steps; next++) {
      if (next < steps && Number.isNaN(values[next][column])) continue;
      const before = last >= 0 ? values[last][column] : next < steps ? values[next][column] : 0;
      const slope = last >= 0 && next < steps ? (values[next][column] - before) / (times[next] - times[last]) : 0;
      for (let step = last + 1; step < next; step++)
        values[step][column] = before + slope * (times[step] - times[Math.max(last, 0)]);
      last = next;
    }
  }
  return values;
}
