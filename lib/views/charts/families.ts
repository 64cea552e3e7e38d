import * as Plot from "@observablehq/plot";
import { BLUE, draw, INK, LINE, linesIn, MUTED, widthOf } from "./draw.ts";

/** `heat` runs from 0 for the family's worst figure to 100 for its best. */
export type HeatCell = { text?: string; heat: number; place?: number };

const SLANT = 50;
const MOST_NAME = 240;

/** A heat map with a row a family and a column a method. `cells` is by method and then by family. */
export function familiesChart(
  methods: string[],
  families: string[],
  cells: HeatCell[][],
  title: string,
  width: number,
): string {
  const all = cells.flatMap((own, x) => own.map((cell, y) => ({ ...cell, x, y })));
  const known = all.filter(({ text }) => text !== undefined);
  const labels = families.map((name) => linesIn(name, 0.3 * width));
  const marginLeft = 10 + Math.max(...labels.flat().map(widthOf));
  const [rise, run] = [Math.sin, Math.cos].map((part) => part((SLANT * Math.PI) / 180));
  const mostLines = (width - marginLeft) / methods.length / ((LINE - 2) / rise);
  const names = methods.map((name) => (mostLines >= 2 ? linesIn(name, MOST_NAME * 0.7) : [name]));
  const lengths = names.map((lines) => Math.max(...lines.map(widthOf)));
  const reach = (step: number) =>
    Math.max(4, ...lengths.map((length, at) => length * run + 8 - (methods.length - at - 0.5) * step));
  const marginRight = reach((width - marginLeft - reach(0)) / methods.length);
  const step = (width - marginLeft - marginRight) / methods.length;
  const marginTop = 16 + rise * Math.max(...lengths);
  // A figure loses its leading zero where that makes it fit, and is left out where nothing does.
  const texts = [(text: string) => text, (text: string) => text.replace(/^0\./, ".")];
  const shown = texts.find((write) => known.every(({ text = "" }) => widthOf(write(text)) < step - 3));
  const band = { type: "band", axis: null, padding: 0.05 } as const;
  return draw(`${title} of ${methods.length} methods in ${families.length} families`, {
    ...{ width, marginLeft, marginRight, marginTop, marginBottom: 4 },
    height: marginTop + 4 + families.length * (5 + LINE * Math.max(...labels.map(({ length }) => length))),
    x: { ...band, domain: [...methods.keys()] },
    y: { ...band, domain: [...families.keys()] },
    marks: [
      Plot.cell(known, {
        x: "x",
        y: "y",
        fill: BLUE,
        fillOpacity: ({ heat }) => 0.03 + (heat / 100) * (shown ? 0.5 : 0.85),
      }),
      Plot.cell(
        known.filter(({ place }) => place === 1),
        { x: "x", y: "y", stroke: INK, strokeWidth: 1.2, inset: 0.5 },
      ),
      shown && Plot.text(known, { x: "x", y: "y", text: ({ text }) => shown(text), fill: INK }),
      Plot.text(
        all.filter(({ text }) => text === undefined),
        { x: "x", y: "y", text: () => "–", fill: MUTED },
      ),
      Plot.text(labels, {
        y: (_, at) => at,
        text: (lines) => lines.join("\n"),
        frameAnchor: "left",
        textAnchor: "end",
        dx: -6,
        fill: INK,
      }),
      Plot.text(names, {
        x: (_, at) => at,
        text: (lines) => lines.join("\n"),
        frameAnchor: "top",
        lineAnchor: "middle",
        textAnchor: "start",
        rotate: -SLANT,
        dy: -9,
        fill: INK,
      }),
    ],
  });
}

/** The most methods whose names have room beside each other. */
export const mostMethodsIn = (width: number): number => Math.floor((0.62 * width) / LINE);
