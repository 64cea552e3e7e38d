import { normal } from "../../../system/distributions.ts";
import { below, between, type Random } from "../../../system/random.ts";
import { cuts, roundings } from "../../audit-inputs.ts";

/** Labels and scores. With a threshold, the scores are one 0/1 prediction. */
export interface Labelled {
  labels: number[];
  scores: number[];
  window: number;
  trainScores?: number[];
  threshold?: number;
}

export const hasOneClass = ({ labels }: Labelled): boolean => !labels.includes(0) || !labels.includes(1);

// Implementations part ways on ties, on outliers and on the sign of a score.
const SHAPES: ((score: number) => number)[] = [
  (score) => score,
  (score) => 1 / (1 + Math.exp(-score)),
  (score) => Math.round(score * 2),
  (score) => Math.exp(2 * score),
  (score) => Math.max(0, score - 0.5),
  (score) => score - 6,
];

/** Events of mixed lengths, often at an end or close together, under a noisy detector that may lag. */
export function generate(random: Random, size: number): Labelled {
  const length = Math.max(2, size);
  const labels = new Array<number>(length).fill(0);
  const longest = 1 + below(random, Math.min(20, Math.ceil(length / 4)));
  for (let events = 1 + below(random, Math.min(6, length / 4)); events > 0; events--) {
    const width = 1 + below(random, longest);
    const start = [0, length - width][below(random, 10)] ?? below(random, length - width + 1);
    labels.fill(1, start, start + width);
  }
  if (!labels.includes(0)) labels[below(random, length)] = 0;
  const noise = normal(random);
  const [strength, lag, shape] = [
    between(random, 0, 3),
    [1, -1, 2][below(random, 8)] ?? 0,
    below(random, SHAPES.length),
  ];
  const scores = labels.map((_, at) => Number(SHAPES[shape](strength * (labels[at - lag] ?? 0) + noise()).toFixed(6)));
  return { labels, scores, window: below(random, Math.min(length + 2, 24)) };
}

export function predicting(input: Labelled, threshold: number): Labelled {
  const { labels, scores, window } = input;
  return { labels, scores: scores.map((score) => Number(score > threshold)), window, threshold: 0.5 };
}

/** Each score's place among the distinct scores, from 0. */
export function denseRanks(scores: number[]): number[] {
  const places = new Map([...new Set(scores)].sort((a, b) => a - b).map((score, at) => [score, at]));
  return scores.map((score) => places.get(score) as number);
}

export function* simpler(input: Labelled): Generator<Labelled> {
  const { labels, scores, window } = input;
  for (const smaller of new Set([0, window >> 1, window - 1]))
    if (smaller >= 0 && smaller < window) yield { ...input, window: smaller };
  for (const cut of cuts(labels.length, 2)) yield { ...input, labels: cut(labels), scores: cut(scores) };
  if (input.threshold !== undefined) return;
  const ranks = denseRanks(scores);
  if (ranks.some((rank, at) => rank !== scores[at])) yield { ...input, scores: ranks };
  for (const round of roundings(scores)) yield { ...input, scores: scores.map(round) };
}
