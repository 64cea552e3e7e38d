import { mean } from "simple-statistics";
import { type Computed, declarationsOf } from "../metric.ts";
import { crossEntropy, meanHellinger, rateRmse } from "./distances.ts";
import { marginals, pointMass } from "./marginals.ts";
import { type Frequencies, type Path, transitionLoss } from "./paths.ts";
import type { Process, Rates } from "./rates.ts";

/** Checked values. All but the estimated rates may be unknown. */
export interface Comparison {
  truth: Partial<Process>;
  estimate: { rates: Rates; initial?: number[] };
  paths?: Path[];
  observed?: Pick<Frequencies, "times"> & Partial<Frequencies>;
}

/** A metric's value, or undefined where something that it needs is unknown. */
type Measure = (comparison: Comparison) => number | null | undefined;

const course = ({ rates, initial }: Partial<Process>, times?: number[]) =>
  rates && initial && times && marginals({ rates, initial }, times);
const distance = (a?: number[][], b?: number[][]) => a && b && meanHellinger(a, b);
const ofInitial =
  (measure: (truth: number[], estimate: number[]) => number): Measure =>
  ({ truth, estimate }) =>
    truth.initial && estimate.initial && measure(truth.initial, estimate.initial);

function metric(id: string, title: string, most: number, summary: string, compute: Measure): Computed<Measure> {
  return { id, title, summary, compute, conventions: [], better: "lower", range: [0, most], version: 1 };
}

export const MEASURES = [
  metric(
    "rate-rmse",
    "Rate RMSE",
    Infinity,
    "The root mean square error over the rates off the diagonal, true zeros included. Processes and batches are averaged after the root.",
    ({ truth, estimate }) => truth.rates && rateRmse(truth.rates, estimate.rates),
  ),
  metric(
    "cross-entropy",
    "Cross-entropy",
    Infinity,
    "The cross-entropy of the estimated initial distribution under the true one, in nats. Its least value is the true one's entropy.",
    ofInitial(crossEntropy),
  ),
  metric(
    "argmax-cross-entropy",
    "Likeliest-state cross-entropy",
    Infinity,
    "Minus the logarithm of the estimated probability of the likeliest true initial state, as in FIM-MJP's training loss.",
    ofInitial((p, q) => crossEntropy(pointMass(p.length, p.indexOf(Math.max(...p))), q)),
  ),
  metric(
    "initial-rmse",
    "Initial RMSE",
    1,
    "The root mean square error of the initial distribution.",
    ofInitial((p, q) => Math.sqrt(mean(p.map((value, i) => (value - q[i]) ** 2)))),
  ),
  metric(
    "hellinger-models",
    "Hellinger to the true process",
    1,
    "The Hellinger distance between the estimated and the true distribution over states, averaged over the observed times.",
    ({ truth, estimate, observed }) => distance(course(truth, observed?.times), course(estimate, observed?.times)),
  ),
  metric(
    "hellinger-paths",
    "Hellinger to the paths",
    1,
    "The Hellinger distance between the estimated distribution over states and the observed label frequencies, averaged over time. It needs no true matrix.",
    ({ estimate, observed }) => distance(observed?.shares, course(estimate, observed?.times)),
  ),
  metric(
    "transition-loss",
    "Transition loss",
    Infinity,
    "The mean negative log-probability of each label given the one before, in nats. It needs no true matrix, and sees a wrong time scale.",
    ({ estimate, paths }) => paths && transitionLoss(estimate.rates, paths),
  ),
];

export const JUMP_METRICS = declarationsOf(MEASURES);
