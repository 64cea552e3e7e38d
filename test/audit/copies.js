// Plain copies of some metrics, for planting faults in. They share no code with lib/.
const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;

function events(labels) {
  const found = [];
  labels.forEach((label, i) => {
    if (label && labels[i - 1]) found.at(-1)[1] = i;
    else if (label) found.push([i, i]);
  });
  return found;
}

function area(labels, scores, order, width) {
  const n = labels.length;
  const half = Math.floor(width / 2);
  const soft = [...labels];
  const regions = [];
  for (const [a, b] of events(labels)) {
    for (let d = 1; d <= half; d++)
      for (const i of [a - d, b + d]) if (i >= 0 && i < n) soft[i] = Math.min(1, soft[i] + Math.sqrt(1 - d / width));
    if (regions.length > 0 && a - half <= regions.at(-1)[1]) regions.at(-1)[1] = b + half;
    else regions.push([a - half, b + half]);
  }
  const tops = regions.map(([a, b]) => Math.max(...scores.slice(Math.max(0, a), b + 1)));
  const anomalous = sum(labels);
  let [predicted, credit, buffer, total] = [0, 0, 0, 0];
  let last = { recall: 0, precision: 1 };
  for (let k = 0; k < 250; k++) {
    const threshold = scores[order[k === 249 ? n - 1 : Math.floor(k * ((n - 1) / 249))]];
    if (k > 0 && !(scores[order[predicted]] >= threshold)) continue;
    for (; predicted < n && scores[order[predicted]] >= threshold; predicted++) {
      credit += soft[order[predicted]];
      if (!labels[order[predicted]]) buffer += soft[order[predicted]];
    }
    const found = tops.filter((top) => top >= threshold).length / regions.length;
    const recall = Math.min(credit / (anomalous + buffer / 2), 1) * found;
    const precision = credit / predicted;
    total += (recall - last.recall) * precision;
    last = { recall, precision };
  }
  return total;
}

export function vusPr(labels, scores, window) {
  if (!labels.includes(0) || !labels.includes(1)) return null;
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  return mean(Array.from({ length: window + 1 }, (_, width) => area(labels, scores, order, width)));
}

export function aucRoc(labels, scores) {
  const normal = scores.filter((_, i) => !labels[i]);
  return mean(scores.filter((_, i) => labels[i]).map((a) => mean(normal.map((b) => (a > b ? 1 : a === b ? 0.5 : 0)))));
}

export function f1(labels, flags) {
  if (flags.some((flag) => flag !== 0 && flag !== 1)) throw new TypeError("it needs 0 or 1");
  const hits = sum(flags.map((flag, i) => flag * labels[i]));
  return (2 * hits) / (sum(flags) + sum(labels));
}

export function rmseDt(truth, predicted) {
  const squares = truth.map((row, at) => mean(row.map((gap, i) => (predicted[at][i] - gap) ** 2)));
  return mean(squares.map(Math.sqrt));
}

export function rmseE(truth, predicted, numMarks) {
  const count = (row, mark) => row.filter((each) => each === mark).length;
  const errors = (at) =>
    Array.from({ length: numMarks }, (_, k) => (count(truth[at], k) - count(predicted[at], k)) ** 2);
  return mean(truth.map((_, at) => Math.sqrt(mean(errors(at)))));
}

export function rateRmse(truth, estimate) {
  return Math.sqrt(
    mean(truth.flatMap((row, i) => row.flatMap((rate, j) => (i === j ? [] : (estimate[i][j] - rate) ** 2)))),
  );
}

export function mre(truth, prediction, mask) {
  const [values, guesses, hidden] = [truth, prediction, mask].map((cube) => cube.flat(2));
  const errors = values.map((value, i) => hidden[i] * Math.abs(guesses[i] - value));
  return { MRE: sum(errors) / sum(values.map((value, i) => hidden[i] * Math.abs(value))) };
}
