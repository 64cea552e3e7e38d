import { seeded } from "../../lib/system/random.ts";

/** Evenly spread events of one length, under noisy scores that are a little higher inside them. */
export function series(steps, events, length) {
  const random = seeded(steps, events);
  const labels = new Uint8Array(steps);
  for (let j = 0; j < events; j++) {
    const start = Math.floor(((j + 0.5 * random()) * steps) / events);
    labels.fill(1, start, start + length);
  }
  return { labels, scores: new Float64Array(steps).map((_, i) => random() + random() + 0.5 * labels[i]), window: 100 };
}

/** Scores as a detector gives them: smooth in time, heavy-tailed, and scaled to 0..1. */
export function skewed({ labels, scores, window }) {
  let level = 0;
  const raw = scores.map((score) => {
    level = 0.95 * level + score - 1;
    return Math.exp(level);
  });
  const [least, most] = [Math.min, Math.max].map((pick) => raw.reduce((a, b) => pick(a, b)));
  return { labels, scores: raw.map((score) => (score - least) / (most - least)), window };
}
