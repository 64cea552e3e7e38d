import { pointMass } from "../../../metrics/jump/marginals.ts";
import type { Scores } from "../../../metrics/metric.ts";
import { readVectors } from "../../audit-inputs.ts";
import type { Vector } from "../../auditor.ts";
import type { Estimate } from "./inputs.ts";

/** Jump metrics have no rival conventions. */
export const CONVENTION = "standard";

type Rows = number[][];

/** The fields of every kind of line, each of which has some. */
export interface Given {
  truth: Rows & number[];
  estimate: number[];
  estimates: Rows[];
  rate_matrix: Rows;
  initial: number[];
  true_rate_matrix: Rows;
  true_initial: number[];
  times: number[];
  paths: Rows;
  end_time: number;
  grid_size: number;
}

interface Line {
  name: string;
  kind: string;
  reference: string;
  tolerance: number;
  input: Given;
  expected: Record<string, number> & { per_estimate: number[] };
}

/** For each kind of line, the inputs and figures that it holds. */
export type Readers<Input> = Record<string, (input: Given, expected: Line["expected"]) => [Input, Scores][]>;

export function vectorsBy<Input>(readers: Readers<Input>): Vector<Input>[] {
  return ["jump.jsonl", "jump-paths.jsonl"].flatMap(readVectors<Line>).flatMap(({ name, kind, tolerance, ...line }) =>
    (readers[kind]?.(line.input, line.expected) ?? []).map(([input, scores], at, all) => ({
      name: all.length > 1 ? `${name} ${at + 1}` : name,
      input,
      expected: { [CONVENTION]: scores },
      reference: line.reference.match(/^[\w@]+/)?.[0],
      tolerance,
    })),
  );
}

/** A vector's parts, with plain stand-ins for those that its metrics do not read. */
function whole(states: number, parts: Partial<Estimate>): Estimate {
  const still = Array.from({ length: states }, () => new Array<number>(states).fill(0));
  const first = pointMass(states, 0);
  const { times = [0] } = parts;
  return {
    truth: still,
    estimate: still,
    initial: { truth: first, estimate: first },
    times,
    paths: [times.map(() => 0)],
    ...parts,
  };
}

const ofPaths = ({ rate_matrix: estimate, initial, times, paths }: Given) =>
  whole(initial.length, { estimate, initial: { truth: initial, estimate: initial }, times, paths });

export const ESTIMATES: Readers<Estimate> = {
  rmse: ({ truth, estimates }, { per_estimate }) =>
    estimates.map((estimate, at) => [whole(truth.length, { truth, estimate }), { "rate-rmse": per_estimate[at] }]),
  cross_entropy: ({ truth, estimate }, { cross_entropy, argmax_cross_entropy, rmse }) => [
    [
      whole(truth.length, { initial: { truth, estimate } }),
      { "cross-entropy": cross_entropy, "argmax-cross-entropy": argmax_cross_entropy, "initial-rmse": rmse },
    ],
  ],
  hellinger_models: ({ rate_matrix: estimate, true_rate_matrix: truth, initial, true_initial, times }, { mean }) => [
    [
      whole(truth.length, { truth, estimate, initial: { truth: true_initial, estimate: initial }, times }),
      { "hellinger-models": mean },
    ],
  ],
  hellinger_paths: (given, { mean }) => [[ofPaths(given), { "hellinger-paths": mean }]],
  transition_loss: (given, { mean }) => [[ofPaths(given), { "transition-loss": mean }]],
};
