import * as Plot from "@observablehq/plot";
import { extent } from "simple-statistics";
import { duration, figure } from "../../system/figures.ts";
import { AXIS, BLUE, draw, FRAME, INK, LINE, MUTED, PAPER, widthOf } from "./draw.ts";

export interface Timed {
  name: string;
  seconds: number;
  value: number;
}

const HEIGHT = 400;
const INSET = 24;
const MARGIN_LEFT = 62;
const SHORTEST = 0.001;
const TICKS = [0.001, 0.01, 0.1, 1, 10, 60, 600, 7200, 36_000, 360_000];

/** The points that no other is both as fast and as good as, with one of the two strictly, fastest first. */
export function paretoFront(points: Timed[], better: "higher" | "lower"): Timed[] {
  const sign = better === "higher" ? 1 : -1;
  const front: Timed[] = [];
  for (const point of points.toSorted((a, b) => a.seconds - b.seconds || sign * (b.value - a.value))) {
    const last = front.at(-1);
    const twin = last?.seconds === point.seconds && last.value === point.value;
    if (!last || twin || sign * (point.value - last.value) > 0) front.push(point);
  }
  return front;
}

/** Accuracy against time. Better is always up. */
export function paretoChart(points: Timed[], title: string, better: "higher" | "lower", width: number): string {
  const front = paretoFront(points, better);
  // Plot's own log scale drops the labels of ticks such as a minute.
  const x = ({ seconds }: Timed) => Math.log10(Math.max(seconds, SHORTEST));
  const [fastest, slowest] = extent(points.map(x));
  const domain = [fastest - 0.3, slowest + 0.3];
  const ticks = TICKS.map(Math.log10).filter((tick) => tick >= domain[0] && tick <= domain[1]);
  const [least, most] = extent(points.map(({ value }) => value));
  const frame = {
    width: width - MARGIN_LEFT - FRAME.marginRight,
    height: HEIGHT - FRAME.marginTop - FRAME.marginBottom,
  };
  const span = (most - least || 1) * (better === "higher" ? 1 : -1);
  const top = most === least ? most + span / 2 : better === "higher" ? most : least;
  const perPixel = { x: (domain[1] - domain[0]) / frame.width, y: span / (frame.height - 2 * INSET) };
  const ordered = [...front.toReversed(), ...points.filter((point) => !front.includes(point))];
  const places = ordered.map((point) => ({
    name: point.name,
    x: (x(point) - domain[0]) / perPixel.x,
    y: INSET + (top - point.value) / perPixel.y,
  }));
  const labels = placeNames(places, frame).map(({ dx, dy }, at) => {
    const [{ name, value }, from] = [ordered[at], x(ordered[at])];
    // A name that is not beside its point has a line to it.
    const reach = Math.abs(dy) > LINE ? value - (dy - (Math.sign(dy) * LINE) / 2) * perPixel.y : undefined;
    return { name, from, value, reach, x: from + dx * perPixel.x, y: value - dy * perPixel.y };
  });
  return draw(`${title} against time. On the Pareto front: ${front.map(({ name }) => name).join(", ")}`, {
    width,
    height: HEIGHT,
    marginLeft: MARGIN_LEFT,
    x: {
      ...AXIS,
      domain,
      ticks: ticks.length > 1 ? ticks : [...new Set([fastest, slowest])],
      tickFormat: (tick: number) => duration(10 ** tick),
      label: "Time (log scale)",
      labelAnchor: "center",
    },
    y: { ...AXIS, label: title, domain: [top - span, top], inset: INSET },
    marks: [
      Plot.line(front, { x, y: "value", curve: "step-after", stroke: BLUE, strokeOpacity: 0.5 }),
      Plot.ruleX(labels, { x: "from", y1: "value", y2: "reach", stroke: MUTED, strokeWidth: 0.8 }),
      Plot.dot(points, {
        x,
        y: "value",
        r: 4.5,
        fill: (point) => (front.includes(point) ? BLUE : PAPER),
        stroke: (point) => (front.includes(point) ? BLUE : MUTED),
        title: ({ name, seconds, value }) => `${name}: ${figure(value)} in ${duration(seconds)}`,
      }),
      Plot.text(labels, { x: "x", y: "y", text: "name", textAnchor: "start", fill: INK }),
    ],
  });
}

type Point = { x: number; y: number };

/** For each name, the nearest place around its point that is within the frame and covers least of what is there. */
function placeNames(points: (Point & { name: string })[], frame: { width: number; height: number }) {
  const taken = points.map(({ x, y }) => ({ left: x - 5, right: x + 5, y, half: 5 }));
  return points.map(({ name, x, y }) => {
    const width = widthOf(name);
    const within = (dx: number) => Math.max(-x, Math.min(dx, frame.width + FRAME.marginRight - x - width));
    const offers = [
      ...[-14, 0, 14].flatMap((dy) => (dy ? [-width - 2, 2] : [-width - 9, 9]).map((dx) => ({ dx: within(dx), dy }))),
      ...[-32, 32, -50, 50, -68, 68].flatMap((dy) => [-width / 2, 8 - width, -8].map((dx) => ({ dx: within(dx), dy }))),
    ].filter(({ dy }) => y + dy > 4 && y + dy < frame.height - 6);
    const boxOf = ({ dx, dy }: (typeof offers)[number]) => ({
      left: x + dx,
      right: x + dx + width,
      y: y + dy,
      half: 8,
    });
    const clashes = (box: (typeof taken)[number]) =>
      taken.filter(
        (other) =>
          Math.abs(other.y - box.y) < other.half + box.half && other.right > box.left && other.left < box.right,
      ).length;
    const best = offers.reduce((least, offer) => (clashes(boxOf(offer)) < clashes(boxOf(least)) ? offer : least));
    taken.push(boxOf(best));
    return best;
  });
}
