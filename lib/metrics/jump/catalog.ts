import type { Metric } from "../metric.ts";

function metric(id: string, title: string, most: number, summary: string): Metric {
  return { id, title, summary, conventions: [], better: "lower", range: [0, most], version: 1 };
}

export const JUMP_METRICS: Metric[] = [
  metric(
    "rate-rmse",
    "Rate RMSE",
    Infinity,
    "The root mean square error over the rates off the diagonal, true zeros included. Processes and batches are averaged after the root.",
  ),
  metric(
    "cross-entropy",
    "Cross-entropy",
    Infinity,
    "The cross-entropy of the estimated initial distribution under the true one, in nats. Its least value is the true one's entropy.",
  ),
  metric(
    "argmax-cross-entropy",
    "Likeliest-state cross-entropy",
    Infinity,
    "Minus the logarithm of the estimated probability of the likeliest true initial state, as in FIM-MJP's training loss.",
  ),
  metric("initial-rmse", "Initial RMSE", 1, "The root mean square error of the initial distribution."),
  metric(
    "hellinger-models",
    "Hellinger to the true process",
    1,
    "The Hellinger distance between the estimated and the true distribution over states, averaged over the observed times.",
  ),
  metric(
    "hellinger-paths",
    "Hellinger to the paths",
    1,
    "The Hellinger distance between the estimated distribution over states and the observed label frequencies, averaged over time. It needs no true matrix.",
  ),
  metric(
    "transition-loss",
    "Transition loss",
    Infinity,
    "The mean negative log-probability of each label given the one before, in nats. It needs no true matrix, and sees a wrong time scale.",
  ),
];
