import { ndarray } from "../../../data/arrays.ts";
import { type AnomalyConvention, CONVENTIONS } from "../../../metrics/anomaly/catalog.ts";
import { scoreAnomalies } from "../../../metrics/anomaly/score.ts";
import type { Scores } from "../../../metrics/metric.ts";
import { below } from "../../../system/random.ts";
import { numberColumns, readVectors } from "../../audit-inputs.ts";
import type { Probe, Suite } from "../../auditor.ts";
import { windowOf } from "../protocol.ts";
import { denseRanks, generate, hasOneClass, type Labelled, predicting, simpler } from "./inputs.ts";
import { mistakes } from "./mistakes.ts";

interface Line extends Labelled {
  name: string;
  train_scores?: number[];
  expected: Record<string, Scores>;
  fixed: { threshold: number; "tsb-ad": Scores; tab: Scores; exact?: Scores };
}

let lines: Line[] | undefined;

/** Upstream's values, joined by those of the literal `exact` definitions on the shorter inputs. */
function vectorLines(): Line[] {
  if (lines) return lines;
  const exact = readVectors<{ name: string; best: Scores; fixed: Scores }>("anomaly-exact.jsonl");
  lines = readVectors<Line>("anomaly.jsonl").map((line) => {
    const own = exact.find(({ name }) => name === line.name);
    return own
      ? { ...line, expected: { ...line.expected, exact: own.best }, fixed: { ...line.fixed, exact: own.fixed } }
      : line;
  });
  return lines;
}

function conventionsWith(which: "measures" | "fixedMeasures"): Suite["conventions"] {
  return Object.fromEntries(
    Object.entries(CONVENTIONS).flatMap(([name, { upstream, [which]: measures }]) =>
      measures ? [[name, { upstream, metrics: measures.flatMap(({ ids }) => ids) }]] : [],
    ),
  );
}

const RESCALING = "monotone rescaling";
const REVERSAL = "time reversal";

/** What follows from each convention's formulas. Its quirks and its threshold grids break the rest. */
function promises(property: string, metric: string, convention: string, fixed: boolean): boolean {
  const tab = convention === "tab";
  if (metric.startsWith("auc-") || convention === "exact") return true;
  if (property === "perfect") return fixed && metric !== "event-f1";
  // A grid of ranks or quantiles picks the same points after rescaling; one of values, or of binary32, does not,
  // nor does the threshold 0 that Time-RCD's F1 falls back to.
  if (property === RESCALING)
    return metric.startsWith("vus-") || tab || (convention === "tsb-ad" ? /^f1$/ : /^(pa|affiliation)-/).test(metric);
  // TAB's buffer is shorter after an event; the others treat the first or the last index apart.
  if (/^(vus|r-auc)-/.test(metric)) return !tab;
  if (metric.startsWith("pa-")) return tab;
  // Rounding decides between thresholds of equal F, and with that Time-RCD's affiliation precision and recall.
  if (/^affiliation-(precision|recall)/.test(metric)) return tab;
  return metric !== "event-f1" && !metric.endsWith("-t");
}

const reversed = (input: Labelled): Labelled => ({
  ...input,
  labels: [...input.labels].reverse(),
  scores: [...input.scores].reverse(),
});

const probe: Probe<Labelled> = {
  generate,
  simpler,
  degenerate: { name: "labels of one class", test: hasOneClass },
  traits: {
    "tied scores": ({ scores }) => new Set(scores).size < scores.length,
    "all scores equal": ({ scores }) => new Set(scores).size === 1,
    "a negative score": ({ scores }) => scores.some((score) => score < 0),
    "an event at the first step": ({ labels }) => labels[0] === 1,
    "an event at the last step": ({ labels }) => labels.at(-1) === 1,
    "an event at the first or last step": ({ labels }) => labels[0] === 1 || labels.at(-1) === 1,
    "several events": ({ labels }) => /10+1/.test(labels.join("")),
    "more than 250 steps": ({ labels }) => labels.length > 250,
    "an odd window": ({ window }) => window % 2 === 1,
  },
  signature: () => ({ truth: ["labels"], prediction: ["scores"], optional: "window" }),
  arguments: {
    labels: ({ labels }) => ndarray(Int32Array.from(labels)),
    scores: ({ scores }) => ndarray(Float64Array.from(scores)),
    predictions: ({ scores }) => ndarray(Int32Array.from(scores)),
    window: ({ window }) => window,
  },
  mistakes,
  save: ({ labels, scores, window, threshold }, metric, convention) => ({
    extension: "csv",
    text: numberColumns({ label: labels, score: scores }),
    options: [
      `--convention ${convention}`,
      ...(threshold !== undefined ? [`--threshold ${threshold}`] : []),
      ...(metric.startsWith("vus-") && convention !== "tab" ? [`--window ${window}`] : []),
    ],
  }),
  perfect: (input) => ({ ...input, scores: input.labels }),
  invariances: {
    [RESCALING]: (input) => ({ ...input, scores: denseRanks(input.scores).map((rank) => (rank + 1) ** 3) }),
    [REVERSAL]: reversed,
  },
  promises: (property, metric, convention) => promises(property, metric, convention, false),
};

export const ofScores: Suite<Labelled> = {
  id: "scores",
  conventions: conventionsWith("measures"),
  tolerance: 1e-9,
  vectors: () =>
    vectorLines().map(({ name, labels, scores, window, train_scores: trainScores, expected }) => ({
      name,
      input: { labels, scores, window, trainScores },
      expected,
      ownOnly: trainScores !== undefined,
    })),
  score: (input, convention, metrics) =>
    scoreAnomalies({ ...input, convention: convention as AnomalyConvention, metrics }),
  unit: "point",
  size: ({ labels }) => labels.length,
  probe,
};

/** The metrics of one 0/1 prediction, as a function such as scikit-learn's `f1_score` takes it. */
export const ofPredictions: Suite<Labelled> = {
  ...ofScores,
  id: "predictions",
  conventions: conventionsWith("fixedMeasures"),
  vectors: () =>
    vectorLines().map(({ fixed: { threshold, ...expected }, ...line }) => ({
      name: line.name,
      input: predicting(line, threshold),
      expected,
    })),
  probe: {
    ...probe,
    generate(random, size) {
      const input = generate(random, size);
      return predicting(input, input.scores[below(random, input.scores.length)]);
    },
    traits: {
      ...probe.traits,
      "nothing predicted": ({ scores }) => !scores.includes(1),
      "everything predicted": ({ scores }) => !scores.includes(0),
    },
    signature: () => ({ truth: ["labels"], prediction: ["predictions"], optional: "window" }),
    invariances: { [REVERSAL]: reversed },
    promises: (property, metric, convention) => promises(property, metric, convention, true),
  },
};

type Channels = number[] | number[][];

/** The rule that takes VUS's window from the series. */
export const ofSeries: Suite<Channels> = {
  id: "series",
  conventions: Object.fromEntries(
    (["tsb-ad", "time-rcd"] as const).map((name) => [
      name,
      { upstream: CONVENTIONS[name].upstream, metrics: ["window"] },
    ]),
  ),
  tolerance: 0,
  vectors: () =>
    readVectors<{ name: string; series: Channels; expected: Record<string, number> }>("window.jsonl").map(
      ({ name, series, expected }) => ({
        name,
        input: series,
        expected: Object.fromEntries(Object.entries(expected).map(([convention, window]) => [convention, { window }])),
      }),
    ),
  score(series, convention) {
    const values = Float64Array.from(series.flat());
    const shaped = ndarray(values, [series.length, values.length / series.length]);
    return { window: windowOf(shaped, convention as AnomalyConvention) as number };
  },
  unit: "point",
  size: (series) => series.length,
};
