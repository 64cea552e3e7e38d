// Each definition of docs/anomaly.md, word for word and with no thought for speed: a pass for every threshold.
// NaN stands for undefined. Nothing here shares code with lib/.

const f32 = Math.fround;
export const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const upTo = (count) => Array.from({ length: count }, (_, k) => k);
const ratio = (part, whole) => (whole === 0 ? 0 : part / whole);
const harmonic = (p, r, epsilon) => (2 * p * r) / (p + r + epsilon);
const ascending = (values) => [...values].sort((a, b) => a - b);
const above = (s, t) => s.map((x) => (x > t ? 1 : 0));
const from = (s, t) => s.map((x) => (x >= t ? 1 : 0));
const dot = (a, b) => sum(a.map((x, i) => x * b[i]));
const holds = (p, [a, b]) => p.slice(a, b + 1).includes(1);
const lin = (u, v, m) => upTo(m).map((k) => (k === m - 1 ? v : k * ((v - u) / (m - 1)) + u));

export function runs(vector) {
  const found = [];
  vector.forEach((value, i) => {
    if (value > 0 && vector[i - 1] > 0) found.at(-1)[1] = i;
    else if (value > 0) found.push([i, i]);
  });
  return found;
}

function quantile(x, q) {
  const r = (x.length - 1) * q;
  const l = Math.floor(r);
  const hi = x[Math.min(l + 1, x.length - 1)];
  return r - l < 0.5 ? x[l] + (hi - x[l]) * (r - l) : hi - (hi - x[l]) * (1 - (r - l));
}

function quantile32(x, k) {
  const c = f32(1 / 1499);
  const r = f32((k < 750 ? f32(c * k) : f32(1 - c * (1499 - k))) * f32(x.length - 1));
  const [lo, hi, g] = [x[Math.floor(r)], x[Math.ceil(r)], f32(r - Math.floor(r))];
  return g < 0.5 ? f32(lo + g * f32(hi - lo)) : f32(hi + f32(g - 1) * f32(hi - lo));
}

export function aucRoc(y, s) {
  const normal = s.filter((_, i) => !y[i]);
  return mean(s.filter((_, i) => y[i]).flatMap((a) => normal.map((b) => (a > b ? 1 : a === b ? 0.5 : 0))));
}

export function aucPr(y, s) {
  const points = ascending(new Set(s))
    .reverse()
    .map((t) => pointwise(y, from(s, t)));
  return sum(points.map(({ p, r }, k) => (r - (points[k - 1]?.r ?? 0)) * p));
}

export function buffered(y, s, width, old, exact = false) {
  const [n, A, h, events] = [y.length, sum(y), Math.floor(width / 2), runs(y)];
  const z = y.map((label, i) => {
    const reaches = events.flatMap(([a, b]) =>
      i < a && a - i <= h ? [a - i] : i > b && i - b <= (old ? h - 1 : h) ? [i - b] : [],
    );
    return label || Math.min(1, sum(reaches.map((d) => Math.sqrt(1 - d / width))));
  });
  const regions = old || exact ? runs(z) : [];
  for (const [a, b] of old || exact ? [] : events) {
    if (regions.length > 0 && a - h <= regions.at(-1)[1]) regions.at(-1)[1] = Math.min(n - 1, b + h);
    else regions.push([Math.max(0, a - h), Math.min(n - 1, b + h)]);
  }
  const descending = ascending(s).reverse();
  const at = remembering((t) => {
    const p = from(s, t);
    const T = dot(z, p);
    const M = old ? (A + sum(z)) / 2 : A + (T - dot(y, p)) / 2;
    const E = mean(regions.map((region) => (holds(p, region) ? 1 : 0)));
    return { tpr: Math.min(T / M, 1) * E, fpr: (sum(p) - T) / (n - M), prec: T / sum(p) };
  });
  const curve = [
    { tpr: 0, fpr: 0, prec: 1 },
    ...(exact ? upTo(n) : lin(0, n - 1, 250)).map((rank) => at(descending[Math.floor(rank)])),
    { tpr: 1, fpr: 1 },
  ];
  const steps = curve.slice(1).map((now, k) => [curve[k], now]);
  return {
    roc: sum(steps.map(([a, b]) => ((b.fpr - a.fpr) * (b.tpr + a.tpr)) / 2)),
    pr: sum(steps.slice(0, -1).map(([a, b]) => (b.tpr - a.tpr) * (old ? (a.prec + b.prec) / 2 : b.prec))),
  };
}

export function pointwise(y, p) {
  return { p: ratio(dot(y, p), sum(p)), r: ratio(dot(y, p), sum(y)), f: ratio(2 * dot(y, p), sum(p) + sum(y)) };
}

export function adjust(y, p, adjustsFirst) {
  const adjusted = [...p];
  for (const [a, b] of runs(y)) if (holds(p, [a, b])) adjusted.fill(1, adjustsFirst ? a : Math.max(a, 1), b + 1);
  return adjusted;
}

export function eventF1(y, p) {
  const found = mean(runs(y).map(([a, b]) => (holds(p, [a, Math.min(b, y.length - 2)]) ? 1 : 0)));
  return harmonic(pointwise(y, p).p, found, 1e-15);
}

function overlap([a, b], others) {
  const shared = others.map(([u, v]) => Math.min(b, v) - Math.max(a, u) + 1).filter((points) => points > 0);
  return { length: b - a + 1, c: shared.length, o: sum(shared) / (b - a + 1) };
}

export function range(events, predicted) {
  const meanOf = (own, others, worth) =>
    ratio(sum(own.map((run) => overlap(run, others)).map(({ c, o }) => (c ? worth(o / c) : 0))), own.length);
  const p = meanOf(predicted, events, (x) => x);
  const r = meanOf(events, predicted, (x) => 0.2 + 0.8 * x);
  return { p, r, f: p + r === 0 ? 0 : harmonic(p, r, 0) };
}

/** By the midpoint rule on cells of width ¼, which is exact. */
export function affiliation(y, p, epsilon) {
  const events = runs(y).map(([a, b]) => [a, b + 1]);
  const zones = events.map(([a, e], j) => {
    const u = j === 0 ? 0 : (events[j - 1][1] + a) / 2;
    const v = j === events.length - 1 ? y.length : (e + events[j + 1][0]) / 2;
    const cells = upTo(4 * (v - u)).map((k) => u + (k + 0.5) / 4);
    const X = cells.filter((x) => p[Math.floor(x)]);
    const precision = X.map((x) => {
      const d = Math.max(a - x, x - e);
      return d < 0 ? 1 : 1 - (e - a + d + Math.min(d, a - u, v - e)) / (v - u);
    });
    const recall = cells
      .filter((x) => x > a && x < e)
      .map((x) => {
        const d = Math.max(0, Math.min(...X.map((other) => Math.abs(other - x) - 1 / 8)));
        return X.length === 0 ? 0 : 1 - (d + Math.min(d, x - u, v - x)) / (v - u);
      });
    return { p: mean(precision), r: mean(recall) };
  });
  const [P, R] = [meanOfDefined(zones.map((zone) => zone.p)), mean(zones.map((zone) => zone.r))];
  return { p: P, r: R, f: harmonic(P, R, epsilon) };
}

export function temporal(y, p) {
  const [events, predicted] = [runs(y), runs(p)];
  const gamma = ({ length, c, o }) => (c === 0 ? 0 : ((length - 1) / length) ** (c - 1) * o);
  const last = events.at(-1)?.[1] ?? -1;
  const counted = [...predicted.filter(([a]) => a <= last), ...predicted.filter(([a]) => a > last).slice(0, 1)].map(
    (run) => overlap(run, events),
  );
  let P = sum(counted.map((run) => run.length * gamma(run))) / sum(counted.map((run) => run.length));
  let R = mean(events.map((event) => gamma(overlap(event, predicted))));
  if (sum(p) === 0 || sum(y) === 0) P = R = sum(p) + sum(y) === 0 ? 1 : 0;
  if (P === 0 && R === 0) R = 1;
  return { p: f32(P), r: f32(R), f: f32(f32(2 * f32(P) * f32(R)) / f32(f32(P) + f32(R))) };
}

/** Grids repeat their predictions, and one answer for each is enough. */
function remembering(compute) {
  const answers = new Map();
  return (input) => answers.get(String(input)) ?? answers.set(String(input), compute(input)).get(String(input));
}

const meanOfDefined = (values) => mean(values.filter((value) => !Number.isNaN(value)));
const maxOfDefined = (values) => values.reduce((best, value) => (value > best || Number.isNaN(best) ? value : best));
const firstBest = (points) => points.reduce((best, point) => (point.f > best.f ? point : best));
const named = ([f, p, r], point) => ({ [f]: point.f, [p]: point.p, [r]: point.r });
const POINT = ["f1", "precision", "recall"];
const ADJUSTED = POINT.map((id) => `pa-${id}`);
const RANGE = POINT.map((id) => `range-${id}`);
const AFFILIATION = ["affiliation-f", "affiliation-precision", "affiliation-recall"];
const UNDEFINED = { p: Number.NaN, r: Number.NaN, f: Number.NaN };

function areas(y, s, window, fallback) {
  const widths =
    y.includes(0) && y.includes(1)
      ? upTo(window + 1).map((width) => buffered(y, s, width, false))
      : [{ roc: fallback, pr: fallback }];
  return {
    "auc-roc": aucRoc(y, s),
    "auc-pr": aucPr(y, s),
    "vus-roc": mean(widths.map(({ roc }) => roc)),
    "vus-pr": mean(widths.map(({ pr }) => pr)),
  };
}

function tsbAd(y, s, window) {
  const best = (metric) =>
    maxOfDefined(
      lin(Math.min(...s), Math.max(...s), 100)
        .map((t) => above(s, t))
        .map(remembering(metric)),
    );
  const runsUnlessFull = (vector) => (vector.includes(0) ? runs(vector) : []);
  return {
    ...areas(y, s, window, Number.NaN),
    f1: Math.max(...s.map((t) => pointwise(y, from(s, t))).map(({ p, r }) => harmonic(p, r, 1e-5))),
    "pa-f1": best((p) => pointwise(y, adjust(y, p, false)).f),
    "event-f1": best((p) => eventF1(y, p)),
    "range-f1": best((p) => range(runsUnlessFull(y), runsUnlessFull(p)).f),
    "affiliation-f": best((p) => affiliation(y, p, 1e-15).f),
  };
}

function timeRcd(y, s, window) {
  const x = ascending(s);
  const quant = lin(0, 1, 1500).map((q) => quantile(x, q));
  const f1 = firstBest([
    { f: 0 },
    ...quant
      .map((t) => from(s, t))
      .filter((p) => p.includes(0) && p.includes(1))
      .map(remembering((p) => pointwise(y, p))),
  ]);
  const upper = upTo(291).map((k) => above(s, quantile(x, 0.7 + k * (0.7 + 0.001 - 0.7))));
  const affiliations = quant
    .map((t) => above(s, t))
    .map(remembering((p) => affiliation(y, p, 1e-15)))
    .map((point) => ({ ...point, f: point.f || 0 }));
  const [s32, x32] = [s.map(f32), x.map(f32)];
  return {
    ...areas(y, s, window, 0),
    ...named(POINT, f1.f > 0 ? f1 : pointwise(y, from(s, 0))),
    ...named(ADJUSTED, firstBest(upper.reverse().map(remembering((p) => pointwise(y, adjust(y, p, false)))))),
    ...named(AFFILIATION, y.includes(1) ? firstBest(affiliations) : { p: 0, r: 0, f: 0 }),
    ...named(
      ["f1-t", "precision-t", "recall-t"],
      firstBest(
        upTo(1500)
          .map((k) => above(s32, quantile32(x32, k)))
          .map(remembering((p) => temporal(y, p))),
      ),
    ),
  };
}

function tab(y, s, _window, trainScores) {
  const lengths = ascending(runs(y).map(([a, b]) => b - a + 1));
  const w = Math.floor((lengths[Math.floor((lengths.length - 1) / 2)] + lengths[Math.floor(lengths.length / 2)]) / 2);
  const widths = y.includes(1) ? upTo(2 * w + 1).map((width) => buffered(y, s, width, true)) : [];
  const rocs = widths.map(({ roc }) => (y.includes(0) ? roc : Number.NaN));
  const pool = ascending([...trainScores, ...s]);
  const predictions = [0.1, 0.5, 1, 2, 3, 5, 10, 15, 20, 25].map((rho) => above(s, quantile(pool, (100 - rho) / 100)));
  const unlessOneValue = (p, point) => (new Set([...y, ...p]).size === 1 ? UNDEFINED : point);
  const averaged = (ids, metric) => {
    const points = predictions.map(metric);
    return named(
      ids,
      Object.fromEntries(["f", "p", "r"].map((key) => [key, meanOfDefined(points.map((point) => point[key]))])),
    );
  };
  return {
    "auc-roc": aucRoc(y, s),
    "auc-pr": aucPr(y, s),
    "vus-roc": mean(rocs),
    "vus-pr": mean(widths.map(({ pr }) => pr)),
    "r-auc-roc": rocs[w] ?? Number.NaN,
    "r-auc-pr": widths[w]?.pr ?? Number.NaN,
    ...averaged(POINT, (p) => unlessOneValue(p, pointwise(y, p))),
    ...averaged(ADJUSTED, (p) => unlessOneValue(adjust(y, p, true), pointwise(y, adjust(y, p, true)))),
    ...averaged(RANGE, (p) => (y.includes(1) ? unlessOneValue(p, range(runs(y), runs(p))) : UNDEFINED)),
    ...averaged(AFFILIATION, (p) => affiliation(y, p, 0)),
  };
}

/** The six F metrics of one prediction under `exact`. */
export function exactF(y, p) {
  const [events, predicted] = [runs(y), runs(p)];
  const gamma = ({ length, c, o }) => (c === 0 ? 0 : ((length - 1) / length) ** (c - 1) * o);
  const weighted = sum(predicted.map((run) => overlap(run, events)).map((run) => run.length * gamma(run))) / sum(p);
  const values = {
    f1: pointwise(y, p).f,
    "pa-f1": pointwise(y, adjust(y, p, true)).f,
    "event-f1": harmonic(pointwise(y, p).p, mean(events.map((event) => +holds(p, event))), 0),
    "range-f1": range(events, predicted).f,
    "affiliation-f": affiliation(y, p, 0).f,
    "f1-t": harmonic(weighted, mean(events.map((event) => gamma(overlap(event, predicted)))), 0),
  };
  return Object.fromEntries(
    Object.entries(values).map(([id, f]) => [id, y.includes(0) && y.includes(1) ? f || 0 : null]),
  );
}

function exact(y, s, window) {
  const all = [...new Set(s)].map((t) => exactF(y, from(s, t)));
  const widths = upTo(window + 1).map((width) => buffered(y, s, width, false, true));
  const values = {
    "auc-roc": aucRoc(y, s),
    "auc-pr": aucPr(y, s),
    "vus-roc": mean(widths.map(({ roc }) => roc)),
    "vus-pr": mean(widths.map(({ pr }) => pr)),
    ...Object.fromEntries(Object.keys(all[0]).map((id) => [id, Math.max(...all.map((each) => each[id]))])),
  };
  return y.includes(0) && y.includes(1)
    ? values
    : Object.fromEntries(Object.keys(values).map((id) => [id, Number.NaN]));
}

/** Every metric of a convention, with null for undefined. */
export function literalScores({ labels, scores, convention, window, trainScores = [] }) {
  const values = { "tsb-ad": tsbAd, "time-rcd": timeRcd, tab, exact }[convention](labels, scores, window, trainScores);
  return Object.fromEntries(Object.entries(values).map(([id, value]) => [id, Number.isNaN(value) ? null : value]));
}

/** The autocorrelation window, with each lag summed directly. */
export function literalWindow(series) {
  const kept = series.slice(0, 20000);
  const centre = mean(kept);
  const x = kept.map((value) => value - centre);
  const G = Math.min(400, x.length - 1);
  const rho = upTo(G + 1).map((k) => dot(x.slice(k), x) / dot(x, x));
  const peaks = upTo(G).filter((k) => k >= 4 && rho[k] > rho[k - 1] && rho[k] > rho[k + 1]);
  const [lag] = peaks.sort((a, b) => rho[b] - rho[a]);
  return lag >= 6 && lag <= 303 ? lag : 125;
}
