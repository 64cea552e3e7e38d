import * as Plot from "@observablehq/plot";
import { extent } from "simple-statistics";
import type { Curve } from "../../kinds/kind.ts";
import type { Row } from "../../ranking/standings.ts";
import { figure } from "../../system/figures.ts";
import { AXIS, BLUE, draw, FRAME, INK, LINE, linesIn, MUTED, ORANGE } from "./draw.ts";

/** Each method has a shape of its own, so nothing depends on colour. */
const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;
const COLOURS = [BLUE, ORANGE, MUTED];
export const MOST_ESTIMATORS = SYMBOLS.length;

/** In pixels: the height of the plotting area, how far above it stands what is not finite, and between methods. */
const [HEIGHT, STRIP, APART] = [300, 28, 11];

/** The true curve, and at each family each method's median estimate with a bar between the quartiles. */
export function estimatesChart(curve: Curve, rows: Row[], width: number): string {
  const pointsOf = ({ name, estimates = {} }: Row) =>
    Object.entries(estimates).map(([family, { quartiles }]) => {
      const [low, median, high] = quartiles;
      const title = `${name}, ${family}: ${median === null ? "not finite" : figure(median)}`;
      return { x: curve.families[family], low, median, high, title };
    });
  const points = rows.map(pointsOf);
  const values = points.flat().flatMap(({ low, median, high }) => [low, median, high]);
  const [least, most] = extent([...curve.truth.map(([, y]) => y), ...values.flatMap((value) => value ?? [])]);
  const hasStrip = values.includes(null);
  const top = most + (hasStrip ? ((most - least) * STRIP) / HEIGHT : 0);

  const names = ["True", ...rows.map(({ name }) => name)].map((name) => linesIn(name, width - 110));
  const marginTop = 16 + (hasStrip ? STRIP : 0) + LINE * names.flat().length;
  const keys = names.map((lines, at) => ({
    text: lines.join("\n"),
    place: { frameAnchor: "top-left", dy: 12 - marginTop + LINE * names.slice(0, at).flat().length } as const,
  }));
  const styleOf = (at: number) => ({ symbol: SYMBOLS[at], r: 4.5, fill: COLOURS[at % COLOURS.length] });
  const reach = (APART * rows.length) / 2;
  const settings = [...new Set(Object.values(curve.families))];
  return draw(`${curve.quantity} against ${curve.setting}: true, and as ${rows.length} methods estimate it`, {
    width,
    marginTop,
    height: marginTop + HEIGHT + FRAME.marginBottom,
    x: {
      ...AXIS,
      ticks: settings.length <= 8 ? settings : AXIS.ticks,
      tickFormat: ".3~g",
      label: curve.setting,
      labelAnchor: "center",
      inset: 8 + reach,
    },
    y: { ...AXIS, label: curve.quantity, labelAnchor: "center", domain: [least, most], inset: 8 },
    marks: [
      Plot.line(curve.truth, { stroke: INK }),
      // Methods stand beside their setting, where the curve has another value.
      Plot.ruleY(
        curve.truth.filter(([x]) => settings.includes(x)),
        { y: ([, y]) => y, x1: ([x]) => x, x2: ([x]) => x, insetLeft: -reach, insetRight: -reach, stroke: INK },
      ),
      Plot.text(hasStrip ? ["∞"] : [], { y: () => top, frameAnchor: "left", dx: -20, fill: INK }),
      Plot.ruleY(hasStrip ? [top] : [], { stroke: MUTED, strokeDasharray: "2 4" }),
      ...points.map((own, at) => {
        const dx = APART * (at - (rows.length - 1) / 2);
        const bar = { y1: ({ low }: (typeof own)[number]) => low ?? top, stroke: styleOf(at).fill, strokeWidth: 1.5 };
        return [
          Plot.ruleX(own, { ...bar, x: "x", y2: ({ high }) => high ?? top, dx }),
          Plot.dot(own, { ...styleOf(at), x: "x", y: ({ median }) => median ?? top, dx, title: "title" }),
        ];
      }),
      ...keys.map(({ text, place }, at) => [
        at === 0
          ? Plot.text(["—"], { ...place, textAnchor: "middle", lineAnchor: "middle", fill: INK })
          : Plot.dot([0], { ...place, ...styleOf(at - 1) }),
        Plot.text([text], { ...place, dx: 16, dy: place.dy - 6, lineHeight: 1.2, fill: INK }),
      ]),
    ],
  });
}
