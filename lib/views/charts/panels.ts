import * as Plot from "@observablehq/plot";
import type { Panel } from "../../kinds/kind.ts";
import { AXIS, BLUE, colourOf, draw, INK, ORANGE } from "./draw.ts";
import { joinBands, peakSteps } from "./peaks.ts";

export interface DrawnPanel {
  title: string;
  note?: string;
  svg: string;
  /** Of a panel that spans the page: the same, drawn for a phone. */
  narrow?: string;
  legend: { name: string; colour: string; sign: string }[];
}

type Of<Type> = Extract<Panel, { type: Type }>;
type Lines = Of<"lines">;

const WIDTHS = [1100, 460];
const STRIP = { marginTop: 10, marginBottom: 30, marginLeft: 76 };

const MOST_NUMBERED_STATES = 8;

/**
 * A case's panels. Its matrices share one colour scale, so that an estimate can be read against the truth.
 * `rows` has the row in the file of each step, where that is not its position.
 */
export function drawPanels(panels: Panel[], rows?: ArrayLike<number>): DrawnPanel[] {
  const cells = panels.flatMap((panel) => (panel.type === "matrix" ? panel.rows.flat() : [])).filter(Number.isFinite);
  const largest = cells.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
  return panels.map((panel) => {
    const { title, note, type } = panel;
    if (type === "matrix") return { title, note, svg: matrix(panel, largest), legend: [] };
    const names = (type === "lines" ? panel.lines : panel.tracks).map(({ name }) => name);
    const signOf = (at: number) => (type === "lines" ? "━" : at === 0 ? "○" : "✕");
    const legend = names.length > 1 ? names.map((name, at) => ({ name, colour: colourOf(at), sign: signOf(at) })) : [];
    const [svg, narrow] = WIDTHS.map((width) => (type === "lines" ? lines(panel, width, rows) : events(panel, width)));
    return { title, note, svg, narrow, legend };
  });
}

const stepsOf = ({ lines }: Lines) => Math.max(1, ...lines.map(({ values }) => values.length));

function lines(panel: Lines, width: number, rows?: ArrayLike<number>): string {
  const {
    title,
    lines,
    bands = [],
    view: [start, end] = [0, stepsOf(panel)],
    axis: { label = null, first = 0 } = {},
  } = panel;
  const buckets = width - 100;
  // A band of one step in a million must still show.
  const thinnest = (end - start) / buckets;
  const shaded = joinBands(bands, thinnest).filter(([from, to]) => to > start && from < end);
  const band = {
    x1: ([from]: number[]) => first + Math.max(from, start) - 0.5,
    x2: ([from, to]: number[]) => first + Math.min(Math.max(to, from + 3 * thinnest), end) - 0.5,
    fill: ORANGE,
  };
  return draw(title, {
    ...STRIP,
    width,
    height: 166,
    marginBottom: 46,
    x: {
      ...AXIS,
      ticks: width / 160,
      grid: false,
      label,
      domain: [first + start - 0.5, first + end - 0.5],
      tickFormat: (step: number) => (Number.isInteger(step) ? (rows?.[step] ?? step).toLocaleString("en") : ""),
    },
    y: { ...AXIS, ticks: 3, label: null, tickFormat: ".6~g" },
    marks: [
      Plot.rectX(shaded, { ...band, fillOpacity: 0.15 }),
      Plot.rectX(shaded, { ...band, insetTop: -8, insetBottom: 112 }),
      // The first line lies on top, so that the truth shows wherever another line equals it.
      ...[...lines.entries()].reverse().map(([at, { values }]) => {
        const steps = peakSteps(Float64Array.from(values).subarray(start, end), buckets).map((step) => start + step);
        const [x, y] = [steps.map((step) => first + step), steps.map((step) => values[step])];
        const alone = x.map((_, i) => !Number.isFinite(y[i - 1]) && !Number.isFinite(y[i + 1]));
        return [
          Plot.line(x, { x, y, stroke: colourOf(at), strokeWidth: x.length > buckets ? 1 : 1.5 }),
          Plot.dot(x, { filter: alone, x, y, fill: colourOf(at), r: 2.5 }),
        ];
      }),
    ],
  });
}

function events({ title, tracks }: Of<"events">, width: number): string {
  const marks = new Set(tracks.flatMap((track) => Array.from(track.marks)));
  return draw(title, {
    ...STRIP,
    width,
    marginTop: 30,
    marginBottom: 48,
    height: 100 + 20 * Math.min(marks.size, 20),
    x: { ...AXIS, label: "time", zero: true, inset: 10 },
    y: { ...AXIS, type: "point", label: "mark", labelAnchor: "top" },
    marks: tracks.map(({ times, marks }, at) =>
      Plot.dot(Array.from(times), {
        x: Array.from(times),
        y: Array.from(marks),
        stroke: colourOf(at),
        strokeWidth: 2,
        symbol: at === 0 ? "circle" : "times",
        r: 5,
      }),
    ),
  });
}

function matrix({ title, rows }: Of<"matrix">, largest: number): string {
  const cells = rows.flatMap((row, y) => row.map((value, x) => ({ x, y, value })));
  const axis = { tickSize: 0, label: null, padding: 0.05 };
  return draw(title, {
    marginBottom: 4,
    marginLeft: 30,
    height: 34 + Math.min(52 * rows.length, 400),
    x: { ...axis, axis: "top" },
    y: axis,
    color: { type: "identity" },
    opacity: { type: "sqrt", domain: [0, largest], range: [0.04, 0.55] },
    marks: [
      Plot.cell(cells, {
        x: "x",
        y: "y",
        fill: ({ value }) => (value < 0 ? ORANGE : BLUE),
        // Without its scale named, Plot takes values that all lie within 0 to 1 for opacities.
        fillOpacity: { value: ({ value }) => Math.abs(value), scale: "opacity" },
        title: "value",
      }),
      rows.length > MOST_NUMBERED_STATES
        ? null
        : Plot.text(cells, { x: "x", y: "y", text: ({ value }) => String(Number(value.toPrecision(3))), fill: INK }),
    ],
  });
}
