// Whether one program's lead over another on the validation cases is more than the chance of which cases were drawn.
import { scopeOf } from "../ranking/aggregation.ts";
import { designOf, resample, sampleOf } from "../ranking/sample.ts";
import { quantilesOf } from "../ranking/stats/bootstrap.ts";
import { countedOn, referenceOn } from "../ranking/validity.ts";
import type { KnownCase } from "../run/open-task.ts";
import type { Run } from "../run/run-program.ts";
import type { Task } from "../task/task.ts";

/** A score, and what it is in each bootstrap resample. All programs get the same resamples, which pairs them. */
export interface Resampled {
  score: number;
  /** Single-precision differences from the score, in base64. There are none where nothing would vary. */
  resamples?: string;
}

export interface Gain {
  difference: number;
  /** At 95%. */
  interval?: [low: number, high: number];
  /** Whether the interval leaves out 0. */
  clear?: boolean;
}

/** The overall figure of the first run in each resample. Any other run is the reference for skill. */
export function resamplesOf(task: Task, cases: KnownCase[], runs: Run[]): Float64Array | undefined {
  const [metric] = task.metrics;
  const scope = scopeOf(task, cases, referenceOn(task, cases, runs));
  const results = countedOn(task, cases, runs[0]).cases;
  const design = designOf(scope, metric, [results]);
  const sample = sampleOf(design, metric, results);
  return sample && resample(scope, design, metric, [sample])?.[0];
}

export function packed(score: number, resamples: Float64Array): string {
  return Buffer.from(Float32Array.from(resamples, (value) => value - score).buffer).toString("base64");
}

const unpacked = (text: string) => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);

/** `own` less `other`. */
export function gainOf(own: Resampled, other: Resampled): Gain {
  const difference = own.score - other.score;
  if (!own.resamples || !other.resamples) return { difference };
  const theirs = unpacked(other.resamples);
  const differences = Float64Array.from(unpacked(own.resamples), (value, at) => difference + value - theirs[at]);
  const interval = quantilesOf(differences, [0.025, 0.975]) as Gain["interval"];
  return { difference, interval, clear: interval && (interval[0] > 0 || interval[1] < 0) };
}
