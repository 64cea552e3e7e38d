import * as Plot from "@observablehq/plot";
import { extent } from "simple-statistics";
import { duration, figure } from "../../system/figures.ts";
import { AXIS, BLUE, draw, FRAME, INK, MUTED, PAPER, shortened } from "./draw.ts";

export interface Timed {
  name: string;
  seconds: number;
  value: number;
}

const HEIGHT = 380;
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
export function paretoChart(points: Timed[], title: string, better: "higher" | "lower"): string {
  const front = paretoFront(points, better);
  // Plot's own log scale drops the labels of ticks such as a minute.
  const x = ({ seconds }: Timed) => Math.log10(Math.max(seconds, SHORTEST));
  const [fastest, slowest] = extent(points.map(x));
  const domain = [fastest - 0.3, slowest + 0.3];
  const ticks = TICKS.map(Math.log10).filter((tick) => tick >= domain[0] && tick <= domain[1]);
  const [least, most] = extent(points.map(({ value }) => value));
  const across = (point: Timed) => (x(point) - domain[0]) / (domain[1] - domain[0]);
  const down = ({ value }: Timed) =>
    ((better === "higher" ? most - value : value - least) / (most - least || 1)) * (HEIGHT - 110);
  const named = placeNames([...front.toReversed(), ...points.filter((point) => !front.includes(point))], (point) => [
    across(point) * (FRAME.width - FRAME.marginLeft - FRAME.marginRight),
    down(point),
  ]);
  return draw(`${title} against time. On the Pareto front: ${front.map(({ name }) => name).join(", ")}`, {
    height: HEIGHT,
    x: {
      ...AXIS,

      domain,
      ticks: ticks.length > 1 ? ticks : [...new Set([fastest, slowest])],
      tickFormat: (tick: number) => duration(10 ** tick),
      label: "Time (log scale)",
      labelAnchor: "center",
    },
    y: { ...AXIS, label: title, reverse: better === "lower", inset: 16 },
    marks: [
      Plot.line(front, { x, y: "value", curve: "step-after", stroke: BLUE, strokeOpacity: 0.5 }),
      Plot.dot(points, {
        x,
        y: "value",
        r: 4.5,
        fill: (point) => (front.includes(point) ? BLUE : PAPER),
        stroke: (point) => (front.includes(point) ? BLUE : MUTED),
        title: ({ name, seconds, value }) => `${name}: ${figure(value)} in ${duration(seconds)}`,
      }),
      ...SIDES.map((side) =>
        Plot.text(named.get(side) ?? [], { x, y: "value", text: nameOf, ...side, fill: INK, stroke: PAPER }),
      ),
    ],
  });
}

const nameOf = ({ name }: Timed) => shortened(name, 22);
const SIDES = [-12, 13].flatMap((dy) => [
  { textAnchor: "end", dx: -3, dy } as const,
  { textAnchor: "start", dx: 3, dy } as const,
]);
const LETTER = 8;

/** Gives each name the first side of its point that is free. A name with none is left to the point's tooltip. */
function placeNames(points: Timed[], at: (point: Timed) => [number, number]): Map<object, Timed[]> {
  const taken = points.map(at).map(([x, y]) => ({ left: x - 2, right: x + 2, y }));
  const named = new Map<object, Timed[]>(SIDES.map((side) => [side, []]));
  for (const point of points) {
    const [x, y] = at(point);
    const width = nameOf(point).length * LETTER;
    const boxes = SIDES.map(({ dx, dy }) => ({
      left: x + dx - (dx < 0 ? width : 0),
      right: x + dx + (dx < 0 ? 0 : width),
      y: y + dy,
    }));
    const side = boxes.findIndex(
      (box) =>
        box.left >= 0 &&
        box.right <= FRAME.width - FRAME.marginLeft &&
        taken.every((other) => Math.abs(other.y - box.y) >= 13 || other.right < box.left || other.left > box.right),
    );
    if (side < 0) continue;
    taken.push(boxes[side]);
    named.get(SIDES[side])?.push(point);
  }
  return named;
}
