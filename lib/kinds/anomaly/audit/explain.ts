import type { DataFile } from "../../../data/find/data-file.ts";
import { bufferedAreas } from "../../../metrics/anomaly/buffered-areas.ts";
import { RATIOS } from "../../../metrics/anomaly/grids.ts";
import { type AnomalyInput, measureAnomalies, scoreAnomalies } from "../../../metrics/anomaly/score.ts";
import { tabWindow } from "../../../metrics/anomaly/tab.ts";
import { findEvents, hasBothClasses, type Truth } from "../../../metrics/anomaly/truth.ts";
import type { Scores } from "../../../metrics/metric.ts";
import { sortOrder } from "../../../metrics/sort-order.ts";
import type { Working } from "../../auditor.ts";
import type { ScoreOptions } from "../../score-options.ts";
import { readScoreFile } from "../score-file.ts";
import { areaByEvent, variantOf, volumeByEvent, vusSweep } from "./soft-curve.ts";

const WIDTHS_SHOWN = 6;

/** One threshold, and the test that a score must pass there. */
interface Cut {
  rule: string;
  flags(score: number): boolean;
}

export async function explain(file: DataFile, options: ScoreOptions): Promise<Working[]> {
  const input = await readScoreFile(file, options);
  const truth = findEvents(Uint8Array.from(input.labels as ArrayLike<number>));
  const { scores, thresholds } = measureAnomalies(input);
  const buffered = hasBothClasses(truth) && Object.keys(scores).some((id) => /^(vus|r-auc)-/.test(id));
  const means = input.convention === "tab" && input.threshold === undefined;
  const cuts = Object.entries(thresholds).map(([id, [threshold]]): [string, Cut] => [id, cutOf(id, threshold, input)]);
  return [
    ...(buffered ? [widths(input, truth, options.window === "auto")] : []),
    ...(cuts.length > 0 ? [means ? ratios(input, thresholds) : chosen(input, truth, scores, cuts)] : []),
    events(input, truth, scores, means ? [] : cuts),
  ];
}

function cutOf(id: string, threshold: number, { threshold: given, convention }: AnomalyInput): Cut {
  if (given === undefined && (convention === "exact" || ["f1", "precision", "recall"].includes(id)))
    return { rule: `score >= ${threshold}`, flags: (score) => score >= threshold };
  const seen = id.endsWith("-t") && convention !== "exact" ? Math.fround : Number;
  return { rule: `score > ${threshold}`, flags: (score) => seen(score) > threshold };
}

function countFlagged(scores: ArrayLike<number>, { flags }: Cut, from = 0, to = scores.length - 1): number {
  let count = 0;
  for (let at = from; at <= to; at++) if (flags(scores[at])) count++;
  return count;
}

function widths({ scores, convention, window }: AnomalyInput, truth: Truth, auto: boolean): Working {
  const median = tabWindow(truth) as number;
  const old = convention === "tab";
  const widest = old ? 2 * median : (window as number);
  const { pr, roc } = bufferedAreas(truth, vusSweep(scores, convention), widest, variantOf(convention));
  const shown = Array.from({ length: WIDTHS_SHOWN + 1 }, (_, at) => Math.round((at * widest) / WIDTHS_SHOWN));
  const origin = old
    ? `The median event length is ${median}, which is R-AUC's width.`
    : `The window is ${window}, ${auto ? "by the autocorrelation rule" : "as given"}.`;
  return {
    title: "Window",
    note: `${origin} VUS is the mean area over every width from 0 to ${widest}; half a width lies on each side of an event.`,
    columns: ["width", "PR area", "ROC area"],
    rows: [...new Set(shown)].map((width) => [width, pr[width], roc[width]]),
  };
}

function chosen(input: AnomalyInput, { starts, ends }: Truth, scores: Scores, cuts: [string, Cut][]): Working {
  return {
    title: "Thresholds",
    note:
      input.threshold === undefined
        ? "Each F metric takes the threshold that suits it best, found with the labels."
        : "Every metric scores the one prediction.",
    columns: ["metric", "predicts", "value", "steps predicted", "in events", "events found"],
    rows: cuts.map(([id, cut]) => {
      const hits = Array.from(starts, (start, event) => countFlagged(input.scores, cut, start, ends[event]));
      const inside = hits.reduce((a, b) => a + b, 0);
      return [id, cut.rule, scores[id], countFlagged(input.scores, cut), inside, hits.filter(Boolean).length];
    }),
  };
}

function ratios(input: AnomalyInput, thresholds: Record<string, number[]>): Working {
  const all = Object.keys(thresholds);
  const metrics = input.metrics ? all : all.filter((id) => /f1?$/.test(id));
  return {
    title: "Thresholds",
    note: "Each metric is the mean of its column, without the ratios where it is undefined.",
    columns: ["ratio", "predicts", "steps predicted", ...metrics],
    rows: thresholds[all[0]].map((threshold, at) => {
      const fixed = { ...input, threshold, metrics };
      const cut = cutOf(metrics[0], threshold, fixed);
      return [`${RATIOS[at]}%`, cut.rule, countFlagged(input.scores, cut), ...Object.values(scoreAnomalies(fixed))];
    }),
  };
}

function events(input: AnomalyInput, truth: Truth, scores: Scores, cuts: [string, Cut][]): Working {
  const shares = hasBothClasses(truth) ? Object.entries(eventShares(input, truth, scores)) : [];
  const counted = cuts.filter(([id]) => input.metrics || /(f1?|f1-t)$/.test(id));
  return {
    title: "Events",
    note: [
      "Steps count from 0.",
      ...(shares.length > 0 ? ["An area's column splits it among the events, and sums to it."] : []),
      ...(counted.length > 0
        ? ["A column of hits counts the event's steps that the metric's threshold predicts."]
        : []),
    ].join(" "),
    columns: ["first", "last", ...shares.map(([id]) => id), ...counted.map(([id]) => `${id} hits`)],
    rows: Array.from(truth.starts, (start, event) => [
      start,
      truth.ends[event],
      ...shares.map(([, values]) => values[event]),
      ...counted.map(([, cut]) => countFlagged(input.scores, cut, start, truth.ends[event])),
    ]),
  };
}

/** The areas that are sums over anomalous points, by event. */
function eventShares(input: AnomalyInput, truth: Truth, scores: Scores): Record<string, number[]> {
  const median = tabWindow(truth) as number;
  const steps = () => vusSweep(input.scores, input.convention);
  const splits: Record<string, () => number[]> = {
    "vus-pr": () =>
      input.convention === "tab"
        ? volumeByEvent(truth, steps(), 2 * median, "old", "trapezoids")
        : volumeByEvent(truth, steps(), input.window as number, variantOf(input.convention), "steps"),
    "r-auc-pr": () => areaByEvent(truth, steps(), median, "old", "trapezoids"),
    "auc-pr": () => rankingShares(input.scores, truth).pr,
    "auc-roc": () => rankingShares(input.scores, truth).roc,
  };
  return Object.fromEntries(Object.entries(splits).flatMap(([id, split]) => (id in scores ? [[id, split()]] : [])));
}

/** Each anomalous point adds the precision at its score to AUC-PR, and the normal points below it to AUC-ROC. */
function rankingShares(scores: ArrayLike<number>, { labels, starts, ends, anomalous }: Truth) {
  const { values, order } = sortOrder(Float64Array.from(scores));
  const normal = labels.length - anomalous;
  const eventAt = new Int32Array(labels.length);
  for (const [event, start] of starts.entries()) eventAt.fill(event, start, ends[event] + 1);
  const [pr, roc] = [0, 0].map(() => new Array<number>(starts.length).fill(0));
  for (let rank = labels.length - 1, hits = 0; rank >= 0; ) {
    const top = rank;
    const found: number[] = [];
    for (; rank >= 0 && values[rank] === values[top]; rank--) if (labels[order[rank]]) found.push(eventAt[order[rank]]);
    hits += found.length;
    const outranked = rank + 1 - (anomalous - hits) + (top - rank - found.length) / 2;
    for (const event of found) {
      pr[event] += hits / (labels.length - 1 - rank) / anomalous;
      roc[event] += outranked / normal / anomalous;
    }
  }
  return { pr, roc };
}
