// Take each rate's posterior mean, under the exact likelihood and a prior that the other rates choose. Model-written.
//
// The labels are a hidden Markov chain: exp(Q·gap) allows any number of jumps between snapshots, and the share of wrong
// labels is fitted too. Each round takes that likelihood's slope and information at the current rates, and combines
// them, by expectation propagation, with a prior under which a rate is either 0 or log-normal. Time is counted in mean
// gaps, so its unit does not matter. The cost grows as K⁶, which suits up to about 20 states.
import { inverse, Matrix } from "ml-matrix";

type Vector = Float64Array;
/** `precision` and `shift` are those of the Gaussian that stands in for the rate's prior. */
type Edge = { from: number; to: number; exposure: number; rate: number; precision: number; shift: number };
/** A faster rate, in jumps a mean gap, leaves no trace. */
const FASTEST = 4;
const POINTS = 16;

const zeros = (length: number) => new Float64Array(length);
const table = (rows: number, columns: number) => Array.from({ length: rows }, () => zeros(columns));
const clamp = (value: number, low: number, high: number) => Math.min(high, Math.max(low, value));
function addTo(target: Vector, factor: number, source: Vector): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

export function estimateMjpParameters(
  grid: number[][],
  values: number[][],
  lengths: number[],
  K: number,
  { rounds = 20, mostNoise = 0.3, spikes = [0, 0.25, 0.5], spreads = [0.2, 0.5, 0.9, 1.3, 1.8] } = {},
): [Vector[], Vector] {
  // All paths in a row, each after a label of −1 at time 0. Gaps within 8% of each other are of one kind.
  const labels = new Int32Array(lengths.reduce((sum, length) => sum + length + 1, 0)).fill(-1);
  const kinds = new Int32Array(labels.length);
  const bins = new Map<number, { kind: number; sum: number; count: number }>();
  const [counts, exposure] = [table(K, K), zeros(K)];
  for (let path = 0, t = 1; path < lengths.length; path++, t++) {
    for (let at = 0; at < lengths[path]; at++, t++) {
      const gap = grid[path][at] - (at > 0 ? grid[path][at - 1] : 0);
      const key = Math.round(12 * Math.log(gap));
      const bin = bins.get(key) ?? { kind: bins.size, sum: 0, count: 0 };
      if (bin.count++ === 0) bins.set(key, bin);
      bin.sum += gap;
      labels[t] = values[path][at];
      kinds[t] = bin.kind;
      if (at === 0) continue;
      counts[labels[t - 1]][labels[t]]++;
      exposure[labels[t - 1]] += gap;
    }
  }
  const unit = exposure.reduce((a, b) => a + b) / (labels.length - 2 * lengths.length) || 1;
  const gaps = [...bins.values()].map(({ sum, count }) => sum / count / unit);
  const edges = counts.flatMap((row, from) =>
    Array.from(row, (count, to): Edge => {
      const rate = (count + 0.5) / (exposure[from] / unit + 10);
      return { from, to, exposure: exposure[from] / unit, rate, precision: 0.1 / rate ** 2, shift: 0.1 / rate };
    }).toSpliced(from, 1),
  );
  let noise = Math.min(0.05, mostNoise);
  let initial: Vector = zeros(K).fill(1 / K);
  // Until no rate moves by a tenth of its standard error.
  for (let round = 0, moved = Infinity; round < rounds && moved > 0.1; round++) {
    const steps = transitions(edges, gaps, K);
    const chances = steps.map((step) => Float64Array.from(step, (entry) => entry[edges.length]));
    const { pulls, first, noiseStep } = smooth(labels, kinds, chances, initial, noise);
    const [gradient, information] = [zeros(edges.length), table(edges.length, edges.length)];
    chances.forEach((chance, g) => {
      const visits = zeros(K);
      for (let at = 0; at < K * K; at++) visits[Math.floor(at / K)] += pulls[g][at] * chance[at];
      steps[g].forEach((slopes, at) => {
        addTo(gradient, pulls[g][at], slopes);
        const weight = visits[Math.floor(at / K)] / (chance[at] + 1e-9);
        for (let k = 0; k < edges.length; k++) addTo(information[k], weight * slopes[k], slopes);
      });
    });
    // Noise and fast rates explain the same flickers, so full steps of both would overshoot.
    const pace = round < 3 ? 1 : 0.65;
    const likelihoods = separate(edges, gradient, information);
    moved = 0;
    posteriors(likelihoods, spikes, spreads).forEach(([mean, square], k) => {
      const [edge, { precision, shift }] = [edges[k], likelihoods[k]];
      edge.precision = Math.max(1 / Math.max(square - mean ** 2, 1e-14) - precision, precision / 100);
      edge.shift = mean * (precision + edge.precision) - shift;
      moved = Math.max(moved, Math.abs(mean - edge.rate) * Math.sqrt(precision));
      edge.rate = Math.max(edge.rate + pace * (mean - edge.rate), edge.rate / 4);
    });
    noise = clamp(noise + pace * noiseStep, Math.max(noise / 5, 1e-7), mostNoise);
    initial = first.map((count) => (count + 1) / (lengths.length + K));
  }
  const rates = table(K, K);
  for (const { from, to, rate } of edges) rates[from][to] = rate / unit;
  return [rates, initial];
}

/** For each gap and entry of exp(Q·gap): its derivative by each rate, and last its value. By uniformisation. */
function transitions(edges: Edge[], gaps: number[], K: number): Vector[][] {
  const [m, exits] = [edges.length, zeros(K)];
  for (const { from, rate } of edges) exits[from] += rate;
  const fastest = Math.max(...exits);
  const jumps = gaps.map((gap) => Math.min(fastest * gap, 300));
  const weights = jumps.map((mean) => Math.exp(-mean));
  const sums = gaps.map(() => table(K * K, m + 1));
  let [power, next] = [table(K * K, m + 1), table(K * K, m + 1)];
  for (let i = 0; i < K; i++) power[i * (K + 1)][m] = 1;
  for (let n = 1; jumps.some((mean, g) => n < mean + 3 || weights[g] > 1e-7); n++, [power, next] = [next, power]) {
    for (let g = 0; g < gaps.length; weights[g] *= jumps[g++] / n)
      if (weights[g] > 1e-9) for (let at = 0; at < K * K; at++) addTo(sums[g][at], weights[g], power[at]);
    for (let at = 0; at < K * K; at++) addTo(next[at].fill(0), 1 - exits[at % K] / fastest, power[at]);
    for (let k = 0; k < m; k++) {
      for (let row = 0, { from, to, rate } = edges[k]; row < K * K; row += K) {
        addTo(next[row + to], rate / fastest, power[row + from]);
        next[row + to][k] += power[row + from][m] / fastest;
        next[row + from][k] -= power[row + from][m] / fastest;
      }
    }
  }
  return sums;
}

/** Forward-backward: the log-likelihood's slope by each transition chance, the first states, and a step for the noise. */
function smooth(labels: Int32Array, kinds: Int32Array, chances: Vector[], initial: Vector, noise: number) {
  const K = initial.length;
  const wrong = noise / (K - 1);
  const right = 1 - noise;
  const forward = zeros(labels.length * K);
  const scales = zeros(labels.length);
  for (let t = 0, now = 0; t < labels.length; t++, now += K) {
    const chance = chances[kinds[t]];
    for (let j = 0; j < K; j++) {
      let p = 0;
      if (labels[t] >= 0) for (let i = now - K, at = j; i < now; i++, at += K) p += forward[i] * chance[at];
      forward[now + j] = labels[t] < 0 ? initial[j] : (p / scales[t - 1]) * (j === labels[t] ? right : wrong);
      scales[t] += forward[now + j];
    }
  }
  const [pulls, first, back, ahead] = [table(chances.length, K * K), zeros(K), zeros(K), zeros(K)];
  let [slope, curvature, mistakes] = [0, 1e-9, 0];
  for (let t = labels.length - 1; t >= 0; t--) {
    if (labels[t] < 0) {
      for (let i = 0; i < K; i++) first[i] += initial[i] * back[i];
      continue;
    }
    if (!(labels[t + 1] >= 0)) back.fill(1 / scales[t]);
    const correct = forward[t * K + labels[t]] * back[labels[t]];
    const score = (1 - correct) / noise - correct / right;
    slope += score;
    curvature += score * score;
    mistakes += 1 - correct;
    for (let j = 0; j < K; j++) ahead[j] = (back[j] / scales[t - 1]) * (j === labels[t] ? right : wrong);
    const chance = chances[kinds[t]];
    const pull = pulls[kinds[t]];
    for (let i = 0; i < K; i++) {
      const before = forward[(t - 1) * K + i];
      let sum = 0;
      for (let j = 0, at = i * K; j < K; j++, at++) {
        sum += chance[at] * ahead[j];
        pull[at] += before * ahead[j];
      }
      back[i] = sum;
    }
  }
  return { pulls, first, noiseStep: (slope / curvature) * Math.min(1, mistakes / labels.length / noise) };
}

/** Each rate's own likelihood, with the others integrated out: at 0, and as masses on a grid of log rates. */
function separate(edges: Edge[], gradient: Vector, information: Vector[]) {
  const priors = Matrix.diag(edges.map(({ precision }) => precision));
  const covariance = inverse(priors.add(new Matrix(information))).to2DArray();
  const pull = edges.map(({ rate, precision, shift }, k) => gradient[k] + shift - precision * rate);
  return edges.map(({ rate, exposure, ...prior }, k) => {
    const mean = covariance[k].reduce((sum, each, l) => sum + each * pull[l], rate);
    const precision = Math.max(1 / covariance[k][k] - prior.precision, 1e-6);
    const shift = mean / covariance[k][k] - prior.shift;
    // A few jumps give a skewed likelihood: that of a Poisson count over a background, with this slope and information.
    const level = 1.001 * Math.max(rate, exposure / precision);
    const time = precision * level;
    const count = Math.max(0, level * (shift - precision * rate + time));
    const peak = clamp(count / time - level + rate, 0, FASTEST);
    const height = (x: number) => Math.exp(count * Math.log1p((x - peak) / (level + peak - rate)) - time * (x - peak));
    const reach = (4 * Math.sqrt(count + 1) + 2) / time;
    const [low, high] = [Math.max(0, peak - reach), Math.min(FASTEST, peak + reach, peak + 100 * rate)].map(Math.sqrt);
    const xs = zeros(POINTS).map((_, n) => (low + ((n + 0.5) * (high - low)) / POINTS) ** 2);
    const masses = xs.map((x) => (2 * height(x) * (high - low)) / POINTS / Math.sqrt(x));
    return { rate, precision, shift, zero: height(0), xs, logs: xs.map(Math.log), masses };
  });
}

/** Each rate's first two moments, averaged over the priors in proportion to their evidence. */
function posteriors(likelihoods: ReturnType<typeof separate>, spikes: number[], spreads: number[]): number[][] {
  const centre = Math.log(likelihoods.reduce((sum, { rate }) => sum + rate, 0) / likelihoods.length);
  const priors = spreads.flatMap((spread) =>
    [-0.3, 0, 0.3, 0.6, 0.9].flatMap((offset) => {
      const slabs = likelihoods.map(({ xs, logs, masses }) => {
        const moments = [1e-300, 0, 0];
        for (let n = 0; n < POINTS; n++) {
          const z = (logs[n] - centre - offset) / spread + spread / 2;
          let term = (masses[n] * Math.exp((-z * z) / 2)) / (spread * Math.sqrt(2 * Math.PI));
          for (let order = 0; order < 3; order++, term *= xs[n]) moments[order] += term;
        }
        return moments;
      });
      return spikes.map((spike) => {
        const totals = slabs.map((slab, k) => slab[0] + (spike / (1 - spike)) * likelihoods[k].zero);
        return { slabs, totals, evidence: totals.reduce((sum, total) => sum + Math.log((1 - spike) * total), 0) };
      });
    }),
  );
  const best = Math.max(...priors.map(({ evidence }) => evidence));
  const weights = priors.map(({ evidence }) => Math.exp(evidence - best));
  const moment = (k: number, order: number) =>
    priors.reduce((sum, { slabs, totals }, at) => sum + (weights[at] * slabs[k][order]) / totals[k], 0);
  return likelihoods.map((_, k) => [1, 2].map((order) => moment(k, order) / weights.reduce((a, b) => a + b)));
}
