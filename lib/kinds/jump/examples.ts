import { type Arrays, ndarray } from "../../data/arrays.ts";
import { marginals } from "../../metrics/jump/marginals.ts";
import { frequencies } from "../../metrics/jump/paths.ts";
import { withDiagonal } from "../../metrics/jump/rates.ts";
import { seeded } from "../../system/random.ts";
import type { Panel } from "../kind.ts";
import { scoredPaths } from "./protocol.ts";
import { matrixOf, toProcess, toSample } from "./sample.ts";
import { simulate } from "./simulate.ts";

/** The mean of a / (a + b) over the prior's eight Beta distributions. */
const MEAN_PRIOR_RATE = 0.3158;
const MOST_STATES_DRAWN = 3;

export function trivial(data: Arrays): Record<string, Arrays> {
  const states = data.states.data[0];
  const random = seeded(0);
  const guess = (rate: () => number) => ({
    rates: matrixOf(withDiagonal(Array.from({ length: states }, () => Array.from({ length: states }, rate)))),
    initial: ndarray(new Float64Array(states).fill(1 / states)),
  });
  return { random: guess(random), constant: guess(() => MEAN_PRIOR_RATE), "no jumps": guess(() => 0) };
}

export function picture(data: Arrays, prediction: Arrays, _protocol?: unknown, names?: string[]): Panel[] {
  const sample = toSample(data);
  const estimate = toProcess(prediction);
  const { times, shares } = frequencies(scoredPaths(sample), sample.states);
  const expected = marginals(estimate, times);
  const errorOf = (state: number) =>
    shares.reduce((all, row, at) => all + (Math.abs(row[state] - expected[at][state]) || 0), 0);
  const worst = [...Array(sample.states).keys()].sort((a, b) => errorOf(b) - errorOf(a)).slice(0, MOST_STATES_DRAWN);
  const note =
    sample.states > worst.length ? `Of ${sample.states} states, these ${worst.length} are estimated worst.` : undefined;
  const lines = worst
    .sort((a, b) => a - b)
    .flatMap((state) => [
      { name: `state ${names?.[state] ?? state}, observed`, values: shares.map((row) => row[state]) },
      { name: `state ${names?.[state] ?? state}, estimated`, values: expected.map((row) => row[state]) },
    ]);
  // The diagonal is larger than any rate, and would take up the whole colour scale.
  const matrix = (title: string, rates: number[][]): Panel => ({
    type: "matrix",
    title,
    rows: rates.map((row, i) => row.with(i, 0)),
  });
  return [
    ...(sample.truth.rates ? [matrix("The true rates, from row to column", sample.truth.rates)] : []),
    matrix("The program's rates, from row to column", estimate.rates),
    {
      type: "lines",
      title: "The share of paths in a state, at each observed time",
      lines,
      note,
      axis: { label: "observed time, counted from 0" },
    },
  ];
}

/** A made-up ion channel that starts closed. */
export function starterData(): Record<string, string> {
  const names = ["closed", "open", "inactive"];
  const rates = withDiagonal([
    [0, 1.2, 0],
    [0.4, 0, 0.8],
    [0.2, 0.1, 0],
  ]);
  const times = Array.from({ length: 25 }, (_, at) => at / 5);
  const random = seeded(0);
  const rows = Array.from({ length: 200 }, (_, path) => {
    const { labels } = simulate({ rates, initial: [1, 0, 0] }, times, 0, random);
    return times.map((time, at) => `${path + 1},${time},${names[labels[at]]}\n`).join("");
  });
  return { "channel.csv": `path,time,state\n${rows.join("")}` };
}
