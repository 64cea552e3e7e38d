// Kriging with borrowed surprises. A missing cell is its column's own best guess, plus the amount by which similar
// columns stray from that same guess at that moment. The guess is ordinary kriging under a variogram fitted to this
// one window, which finds its noise, smoothness and period. Nothing is kept between calls. Model-written.

type Vector = Float64Array<ArrayBuffer>;
/** `x` has NaN where `fill` has the estimate. `trust` is how far that estimate rests on other columns. */
type Column = { x: Vector; seen: number[]; fill: Vector; trust: Vector };
type Params = { rounds?: number; periodic?: boolean; fitted?: boolean };
type Smoother = ReturnType<typeof kriging>;

export function impute(values: number[][], times: number[], _mask: boolean[][], params: Params = {}): number[][] {
  const { rounds = 4, periodic = true, fitted = true } = params;
  const steps = times.length;
  const u = vector(steps, (t) => ((times[t] - times[0]) * (steps - 1)) / (times[steps - 1] - times[0]) || 0);
  const all = values[0].map((_, c): Column => {
    const x = vector(steps, (t) => values[t][c]);
    return { x, seen: [...u.keys()].filter((t) => !Number.isNaN(x[t])), fill: x, trust: new Float64Array(steps) };
  });
  let columns = all.filter(({ seen }) => seen.length > 0);
  const own = smoothersOf(columns, u, periodic, fitted);
  // The first round has no donors, and is kriging alone.
  for (let round = 0; round <= (columns.length > 1 ? rounds : 0); round++) {
    columns = columns.map(({ x, seen }, c, before) => {
      const { guess, spread } = own[c];
      const donors = round > 0 ? donorsOf(before[c], own[c], before) : [];
      const [fill, trust] = [x.slice(), new Float64Array(steps)];
      for (let t = 0; t < steps; t++) {
        if (!Number.isNaN(x[t])) continue;
        let [sum, total] = [0, 0.01];
        for (const { at, weight, slope } of donors) {
          // A donor that is missing here too counts only for what it knows better.
          const known = 0.5 * Math.max(0, 1 - own[at].spread[t] / spread[t]) + 0.4 * before[at].trust[t];
          const share = weight * (Number.isNaN(before[at].x[t]) ? known : 1);
          sum += share * slope * (before[at].fill[t] - guess(before[at].fill, t));
          total += share;
        }
        fill[t] = guess(x, t) + sum / total;
        trust[t] = 1 - 0.01 / total;
      }
      return { x, seen, fill, trust };
    });
  }
  // An empty column lies halfway between 0 and the others.
  const common = vector(steps, (t) => 0.5 * sumOf(columns.length, (c) => columns[c].fill[t] / columns.length));
  const fills = all.map(({ seen }) => columns.find((column) => column.seen === seen)?.fill ?? common);
  return values.map((_, t) => fills.map((fill) => fill[t]));
}

/** The columns that lie near this one and whose surprises explain its own, with weights that add up to 1. */
function donorsOf({ x }: Column, { guess, spread, probes }: Smoother, columns: Column[]) {
  const n = probes.length;
  const surprise = (series: Vector, t: number) => (n > 1 ? (series[t] - guess(series, t)) / spread[t] : 0);
  const mine = vector(n, (i) => surprise(x, probes[i]));
  const noise = n > 1 ? sumOf(n, (i) => mine[i] ** 2) / n : 1;
  const near = columns.map(({ fill }, at) => {
    let [offset, far] = [0, 1e-12];
    for (let i = 0; i < n; i++) offset += x[probes[i]] - fill[probes[i]];
    for (let i = 0; i < n; i++) far += Math.abs(x[probes[i]] - fill[probes[i]] - (0.7 * offset) / n);
    return { at, far };
  });
  const nearest = near.filter(({ at }) => columns[at].x !== x && noise > 1e-20).sort((a, b) => a.far - b.far);
  const tried = nearest.slice(0, 24).flatMap(({ at, far }) => {
    // The regression starts from five made-up steps of slope 1. What it leaves is the evidence against the donor.
    const prior = 5 * noise;
    let [ff, rf, rr] = [prior, prior, noise];
    for (let i = 0; i < n; i++) {
      const f = surprise(columns[at].fill, probes[i]);
      const share = Number.isNaN(columns[at].x[probes[i]]) ? 0.5 : 1;
      ff += share * f * f;
      rf += share * f * mine[i];
      rr += share * mine[i] ** 2;
    }
    const left = (rr + prior - (rf * rf) / ff) / rr;
    const evidence = -0.17 * Math.min(n, 20) * Math.log(left + 0.01) - 1.5 * Math.log(far);
    return n > 1 && ff === prior ? [] : [{ at, slope: rf / ff, evidence }];
  });
  const best = tried.sort((a, b) => b.evidence - a.evidence).slice(0, 6);
  const odds = best.map(({ evidence }) => Math.exp(evidence - best[0].evidence));
  return best.map(({ at, slope }, k) => ({ at, slope, weight: odds[k] / odds.reduce((a, b) => a + b) }));
}

/** A column's mean changes by lag are shrunk to those of all columns, and these to a smooth curve that levels off. */
function smoothersOf(columns: Column[], u: Vector, periodic: boolean, fitted: boolean): Smoother[] {
  const lags = Math.min(400, u.length + 1);
  const moments = columns.map(({ x, seen }) => {
    const [sum, count] = [new Float64Array(lags), new Float64Array(lags)];
    for (let i = 0; i < seen.length && fitted; i += Math.ceil(seen.length / 500)) {
      for (let j = i + 1; j < seen.length && j < i + lags && u[seen[j]] - u[seen[i]] < lags - 1; j++) {
        const lag = Math.round(u[seen[j]] - u[seen[i]]) || 1;
        sum[lag] += Math.abs(x[seen[j]] - x[seen[i]]);
        count[lag]++;
      }
    }
    return { sum, count };
  });
  const unitOf = ({ sum, count }: (typeof moments)[0], shape: Vector) =>
    sumOf(lags, (l) => l && sum[l] / l) / sumOf(lags, (l) => l && (count[l] * shape[l]) / l);
  const shrunk = (own: (typeof moments)[0], shape: Vector, pull: number, unit = unitOf(own, shape)) =>
    unit > 0 ? vector(lags, (l) => (own.sum[l] / unit + pull * shape[l]) / (own.count[l] + pull)) : shape;
  const prior = vector(lags, (l) => (l / (1 + l / 2)) ** 1.3);
  const units = moments.map((own) => unitOf(own, prior));
  const pooled = (term: (c: number, l: number) => number) =>
    vector(lags, (l) => sumOf(units.length, (c) => (units[c] > 0 ? term(c, l) : 0)));
  const pool = { sum: pooled((c, l) => moments[c].sum[l] / units[c]), count: pooled((c, l) => moments[c].count[l]) };
  // The period is the deepest dip that enough pairs vouch for. A multiple of it has to be clearly deeper.
  let period = 0;
  for (let l = 4, curve = shrunk(pool, prior, 10), top = curve[2], deepest = 0.1; l < lags && periodic; l++) {
    top = Math.max(top, curve[l - 1]);
    const dip = 1 - curve[l] / top - 1.5 / Math.sqrt(pool.count[l] + 1);
    if (dip > deepest * (period && l > 1.5 * period ? 1.15 : 1)) [deepest, period] = [dip, l];
  }
  // Any positive mix of these is a valid variogram: noise, rough and smooth drift at each scale, and harmonics.
  const shapeOf = (at: (lag: number) => number) => vector(u.length + 1, (l) => 1 - at(l));
  const basis = [shapeOf((l) => +(l === 0))];
  for (let s = 1.5; s < 4 * lags; s *= 3) {
    basis.push(shapeOf((l) => Math.exp(-l / s)));
    basis.push(shapeOf((l) => (1 + (2 * l) / s) * Math.exp((-2 * l) / s)));
  }
  for (let h = 1; period && h <= 5; h++)
    basis.push(shapeOf((l) => Math.cos((2 * Math.PI * h * l) / period) * Math.exp((-0.04 * l) / period)));
  const mixed = (mix: number[], length: number) => {
    const model = new Float64Array(length);
    for (let k = 0; k < mix.length; k++) for (let l = 1, b = basis[k]; l < length; l++) model[l] += mix[k] * b[l];
    return model;
  };
  /** Multiplicative updates keep the mix positive, and lower its relative error. */
  const fit = (target: Vector, mix: number[], updates: number): number[] => {
    const model = mixed(mix, lags);
    const better = mix.map((part, k) => {
      let [up, down] = [0, 0];
      for (let l = 1, b = basis[k]; l < lags; l++) {
        const share = ((pool.count[l] + 1) * b[l]) / (l * model[l]);
        up += (share * target[l] * target[l]) / model[l];
        down += share;
      }
      return (part * up) / down;
    });
    return updates > 1 ? fit(target, better, updates - 1) : better;
  };
  const shared = shrunk(pool, prior, 60);
  const start = fit(shared, new Array(basis.length).fill(1), 45).map((part) => part + 1e-3);
  const curves = moments.map((own) => mixed(fit(shrunk(own, shared, 20), start, 15), u.length + 1));
  return columns.map(({ seen }, c) => kriging(seen, u, curves[c], period));
}

/** Kriging weights, which `guess` applies to any series. At a probe they leave that visible step out. */
function kriging(seen: number[], u: Vector, curve: Vector, period: number) {
  const gamma = (a: number, b: number, lag = Math.abs(u[a] - u[b]), l = lag | 0) =>
    curve[l] + (lag - l) * (curve[l + 1] - curve[l]) + 0.06 * curve[1];
  const rank = new Int32Array(u.length + 1);
  for (let t = 0; t < u.length; t++) rank[t + 1] = rank[t] + +(seen[rank[t]] === t);
  const stride = Math.ceil(seen.length / 128);
  const [ends, spread, system] = [new Int32Array(u.length + 1), new Float64Array(u.length), new Float64Array(196)];
  const [steps, weights] = [[] as number[], [] as number[]];
  for (let t = 0; t < u.length; ends[++t] = steps.length) {
    const [left, right] = [rank[t] - 1, rank[t + 1]];
    if (right > rank[t] && (rank[t] % stride > 0 || seen.length === 1)) continue;
    // Three visible steps on each side, and the likes of the nearest ones a period away.
    const wanted = [left, right, left - 1, right + 1, left - 3, right + 3];
    for (const shift of period ? [-period, period] : [])
      wanted.push(rank[t + shift], rank[t + shift] - 1, rank[seen[left] + shift], rank[seen[right] + shift]);
    const near: number[] = [];
    for (const i of wanted)
      if (i >= 0 && i < seen.length && seen[i] !== t && !near.includes(seen[i])) near.push(seen[i]);
    // Changes from one neighbour have a plain covariance. Eliminating the others leaves the weights and the variance.
    const [n, anchor] = [near.length, near[0]];
    near[0] = t;
    for (let i = 0; i < n; i++) {
      system[i * n + i] = 2 * gamma(near[i], anchor);
      for (let j = 0; j < i; j++)
        system[i * n + j] = (system[i * n + i] + system[j * n + j]) / 2 - gamma(near[i], near[j]);
      for (let j = 0; j < i; j++) system[j * n + i] = system[i * n + j];
    }
    for (let i = n - 1; i > 0; i--)
      for (let j = 0; j < n; j++)
        for (let m = 0, f = system[j * n + i] / system[i * n + i]; m < i && j !== i; m++)
          system[j * n + m] -= f * system[i * n + m];
    for (let i = 0; i < n; i++) {
      steps.push(i > 0 ? near[i] : anchor);
      weights.push(i > 0 ? system[i * n] / system[i * n + i] : 1);
      if (i > 0) weights[ends[t]] -= weights[ends[t] + i];
    }
    spread[t] = Math.sqrt(system[0]);
  }
  const guess = (series: Vector, t: number) => {
    let sum = 0;
    for (let i = ends[t]; i < ends[t + 1]; i++) sum += weights[i] * series[steps[i]];
    return sum;
  };
  return { guess, spread, probes: seen.filter((_, i) => i % stride === 0) };
}

function vector(length: number, at: (i: number) => number): Vector {
  const values = new Float64Array(length);
  for (let i = 0; i < length; i++) values[i] = at(i);
  return values;
}

function sumOf(length: number, at: (i: number) => number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += at(i);
  return sum;
}
