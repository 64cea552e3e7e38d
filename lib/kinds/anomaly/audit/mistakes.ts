import { mean, standardDeviation, sum } from "simple-statistics";
import { bufferedAreas } from "../../../metrics/anomaly/buffered-areas.ts";
import { type AnomalyConvention, CONVENTIONS } from "../../../metrics/anomaly/catalog.ts";
import { scoreAnomalies } from "../../../metrics/anomaly/score.ts";
import { meanOf } from "../../../metrics/anomaly/sweep.ts";
import { tabWindow } from "../../../metrics/anomaly/tab.ts";
import { findEvents, type Truth } from "../../../metrics/anomaly/truth.ts";
import type { Mistake } from "../../auditor.ts";
import type { Labelled } from "./inputs.ts";
import { areaByEvent, variantOf, volumeByEvent, vusSweep } from "./soft-curve.ts";

type Seen = { input: Labelled; value: number };
const WIDEST_TRIED = 1000;
const truthOf = ({ labels }: Labelled): Truth => findEvents(Uint8Array.from(labels));

export function mistakes(metric: string, name: string, seen: Seen): Mistake<Labelled>[] {
  const convention = name as AnomalyConvention;
  const score = (input: Labelled, id = metric) => scoreAnomalies({ ...input, convention, metrics: [id] })[id];
  const fixed = seen.input.threshold !== undefined;
  const reports = (id: string, measures = CONVENTIONS[convention][fixed ? "fixedMeasures" : "measures"]) =>
    measures?.some(({ ids }) => ids.includes(id));
  const adjustment = "point adjustment: one high score counts for its whole event";
  const found: Mistake<Labelled>[] = [{ name: adjustment, score: (input) => score(adjusted(input)) }];
  if (reports(`pa-${metric}`)) found.push({ name: adjustment, score: (input) => score(input, `pa-${metric}`) });
  if (fixed) return found;
  found.push({
    name: "reversed scores: it takes a low score as anomalous",
    score: (input) => score({ ...input, scores: input.scores.map((each) => -each) }),
  });
  if (metric === "auc-pr") found.push(...[true, false].map(trapezoidArea));
  if (/^(vus|r-auc)-/.test(metric)) found.push(...windowMistakes(metric, convention, seen));
  if (/^(vus|r-auc)-pr/.test(metric)) found.push(otherIntegration(metric, convention));
  if (reports(metric, CONVENTIONS[convention].fixedMeasures ?? [])) {
    for (const [rule, thresholdOf] of Object.entries(THRESHOLDS)) {
      found.push({
        name: `one hidden threshold: it predicts the scores above ${rule}`,
        score: (input) => score({ ...input, threshold: thresholdOf(input.scores) }),
      });
    }
  }
  return found;
}

const THRESHOLDS: Record<string, (scores: number[]) => number> = {
  "0.5": () => 0.5,
  "0": () => 0,
  "their mean plus three standard deviations": (scores) => mean(scores) + 3 * standardDeviation(scores),
};

/** Every point of an event takes the event's highest score. */
function adjusted(input: Labelled): Labelled {
  const { starts, ends } = truthOf(input);
  const scores = [...input.scores];
  for (const [event, start] of starts.entries())
    scores.fill(Math.max(...scores.slice(start, ends[event] + 1)), start, ends[event] + 1);
  return { ...input, scores };
}

function trapezoidArea(fromOne: boolean): Mistake<Labelled> {
  return {
    name: `trapezoids for steps under the precision-recall curve${fromOne ? ", starting from a precision of 1" : ""}`,
    score({ labels, scores }) {
      const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
      let [area, hits, lastHits, lastPrecision] = [0, 0, 0, fromOne ? 1 : Number.NaN];
      order.forEach((point, rank) => {
        hits += labels[point];
        if (scores[order[rank + 1]] === scores[point]) return;
        const precision = hits / (rank + 1);
        if (!Number.isNaN(lastPrecision)) area += ((hits - lastHits) * (precision + lastPrecision)) / 2;
        [lastHits, lastPrecision] = [hits, precision];
      });
      return area / hits;
    },
  };
}

function otherIntegration(metric: string, convention: AnomalyConvention): Mistake<Labelled> {
  const old = convention === "tab";
  return {
    name: `${old ? "steps for trapezoids" : "trapezoids for steps"} under the precision-recall curve`,
    score(input) {
      const [truth, steps] = [truthOf(input), vusSweep(input.scores, convention)];
      if (!old) return sum(volumeByEvent(truth, steps, input.window, variantOf(convention), "trapezoids"));
      const width = tabWindow(truth) as number;
      return metric === "vus-pr"
        ? sum(volumeByEvent(truth, steps, 2 * width, "old", "steps"))
        : sum(areaByEvent(truth, steps, width, "old", "steps"));
    },
  };
}

const WINDOWS: Record<string, (given: number, median: number) => number> = {
  "the window that it is given": (given) => given,
  "the window less 1": (given) => Math.max(0, given - 1),
  "the window plus 1": (given) => given + 1,
  "twice the window": (given) => 2 * given,
  "half the window": (given) => given >> 1,
  "the median event length": (_, median) => median,
  "twice the median event length": (_, median) => 2 * median,
  "twice the median event length less 1": (_, median) => 2 * median - 1,
};

function windowMistakes(metric: string, convention: AnomalyConvention, seen: Seen): Mistake<Labelled>[] {
  const areasUpTo = (input: Labelled, widest: number) =>
    bufferedAreas(truthOf(input), vusSweep(input.scores, convention), widest, variantOf(convention))[
      metric.endsWith("-pr") ? "pr" : "roc"
    ];
  const isVolume = metric.startsWith("vus");
  const valueAt = (areas: Float64Array, width: number) =>
    isVolume ? meanOf(areas.subarray(0, width + 1)) : areas[width];
  const areas = areasUpTo(seen.input, WIDEST_TRIED);
  const gaps = areas.map((_, width) => Math.abs(valueAt(areas, width) - seen.value));
  const constant = gaps.indexOf(Math.min(...gaps));
  const rules = { ...WINDOWS, [`always ${constant}`]: () => Math.max(0, constant) };
  const found = Object.entries(rules).map(([rule, widthOf]) => ({
    name: `another window: its ${isVolume ? "widest " : ""}buffer is ${rule}`,
    score(input: Labelled) {
      const width = widthOf(input.window, tabWindow(truthOf(input)) as number);
      return valueAt(areasUpTo(input, width), width);
    },
  }));
  if (!isVolume) return found;
  return [
    ...found,
    {
      name: "another window: one buffer as wide as the window, and no mean over widths",
      score: (input) => areasUpTo(input, input.window)[input.window],
    },
    {
      name: "another window: its widths start from 1, not 0",
      score: (input) => meanOf(areasUpTo(input, input.window).subarray(1)) || null,
    },
  ];
}
