import { type Arrays, columnOf, sliceRows } from "../../data/arrays.ts";
import { counted } from "../../system/figures.ts";
import { bandsOf } from "../bands.ts";
import type { Panel, Stretch } from "../picture.ts";
import { firstScored } from "./protocol.ts";
import { toSeries } from "./series.ts";
import type { Protocol } from "./spec.ts";

const MOST_CHANNELS_DRAWN = 3;
/** The fewest steps on each side of a close-up. */
const SURROUNDINGS = 100;

const highestIn = (values: ArrayLike<number>, [from, to]: Stretch) => {
  let peak = from;
  for (let step = from; step < to; step++) if (values[step] > values[peak]) peak = step;
  return peak;
};

/** The whole series with its scores, and then close-ups of the worst miss and of the worst false alarm. */
export function picture(data: Arrays, prediction: Arrays, protocol: Protocol): Panel[] {
  const series = toSeries(data);
  const first = firstScored(series, protocol);
  const [values, labels, scores] = [
    sliceRows(series.values, first),
    series.labels.subarray(first),
    prediction.scores.data,
  ];
  const channels = Array.from({ length: values.shape[1] }, (_, at) => columnOf(values, at));
  const bands = bandsOf(labels);
  const peaks = bands.map((band) => scores[highestIn(scores, band)]);
  const lowest = peaks.reduce((least, peak) => Math.min(least, peak), Infinity);
  const miss = bands[peaks.indexOf(lowest)];
  const alarm = highestIn(
    Float64Array.from(scores, (score, step) => (labels[step] ? -Infinity : score)),
    [0, labels.length],
  );
  const isWrong = miss !== undefined && !labels[alarm] && scores[alarm] >= lowest;
  const axis = { label: "row, from 0", first };

  /** The channels that stand out most in `focus`, and the scores. */
  function panels(title: string, focus: Stretch, view?: Stretch): Panel[] {
    const marks = channels.map((channel) => departure(channel, focus));
    const drawn = [...channels.keys()].sort((a, b) => marks[b] - marks[a]).slice(0, MOST_CHANNELS_DRAWN);
    const left = channels.length - drawn.length;
    const where = view ? "there" : miss ? "in the anomaly that was scored lowest" : "at the highest score";
    const note =
      left > 0
        ? `The channels that stand out most ${where} are drawn, and ${counted(left, "other")} left out.`
        : undefined;
    const common = { type: "lines" as const, bands, view, axis };
    return [
      ...drawn.map((at, place) => ({
        ...common,
        title: channels.length > 1 ? `${title}: channel ${at + 1} of ${channels.length}` : title,
        lines: [{ name: `channel ${at + 1}`, values: channels[at] }],
        note: place === 0 ? note : undefined,
      })),
      { ...common, title: `${title}: the program's scores`, lines: [{ name: "score", values: scores }] },
    ];
  }
  function closeUp(title: string, [from, to]: Stretch): Panel[] {
    const around = Math.max(2 * (to - from), SURROUNDINGS);
    const view: Stretch = [Math.max(0, from - around), Math.min(labels.length, to + around)];
    return 2 * (view[1] - view[0]) < labels.length ? panels(title, [from, to], view) : [];
  }
  const [top, ...whole] = panels("The series, with labelled anomalies shaded", miss ?? [alarm, alarm + 1]);
  const training = first > 0 && `The ${first} steps of training are not scored, and not drawn.`;
  return [
    { ...top, note: [top.note, training].filter(Boolean).join(" ") },
    ...whole,
    ...(miss ? closeUp(`The anomaly that was scored lowest, of ${bands.length}`, miss) : []),
    ...(isWrong || !miss ? closeUp("The highest score outside the anomalies", [alarm, alarm + 1]) : []),
  ];
}

/** How far a stretch of a channel departs from the rest of it, in level or in spread, counted in the rest's deviations. */
function departure(channel: ArrayLike<number>, [from, to]: Stretch): number {
  const [inside, outside] = [0, 1].map(() => ({ count: 0, sum: 0, squares: 0 }));
  const origin = Array.prototype.find.call(channel, Number.isFinite) ?? 0;
  for (let step = 0; step < channel.length; step++) {
    if (!Number.isFinite(channel[step])) continue;
    const part = step >= from && step < to ? inside : outside;
    part.count++;
    part.sum += channel[step] - origin;
    part.squares += (channel[step] - origin) ** 2;
  }
  const [own, rest] = [inside, outside].map(({ count, sum, squares }) => ({
    mean: sum / count,
    deviation: Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)),
  }));
  const change = Math.abs(own.mean - rest.mean) + (inside.count > 1 ? Math.abs(own.deviation - rest.deviation) : 0);
  return change / (rest.deviation + 1e-12) || 0;
}
