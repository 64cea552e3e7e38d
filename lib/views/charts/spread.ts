import * as Plot from "@observablehq/plot";
import { figure } from "../../system/figures.ts";
import { AXIS, BLUE, draw, INK, MUTED, shortened } from "./draw.ts";

export interface Spread {
  name: string;
  /** The least figure, the quartiles and the greatest. */
  quartiles: number[];
}

/** A box for each method, in the order given. */
export function spreadChart(methods: Spread[], title: string): string {
  const y = methods.map((_, at) => at);
  const [least, lower, median, upper, most] = [0, 1, 2, 3, 4].map((at) =>
    methods.map(({ quartiles }) => quartiles[at]),
  );
  return draw(`The spread of ${title} over the cases, for ${methods.length} methods`, {
    marginTop: 48,
    marginBottom: 4,
    marginLeft: 170,
    height: 52 + 20 * methods.length,
    x: { ...AXIS, axis: "top", label: title, labelAnchor: "center", nice: true },
    y: { type: "band", axis: null, padding: 0.4 },
    marks: [
      Plot.text(methods, {
        y,
        text: ({ name }) => shortened(name, 20),
        frameAnchor: "left",
        textAnchor: "end",
        dx: -8,
        fill: INK,
      }),
      Plot.ruleY(methods, { y, x1: least, x2: most, stroke: MUTED }),
      Plot.barX(methods, {
        y,
        x1: lower,
        x2: upper,
        fill: "var(--heat)",
        stroke: BLUE,
        strokeWidth: 0.6,
        title: ({ name, quartiles }: Spread) => `${name}: ${quartiles.map((value) => figure(value)).join(", ")}`,
      }),
      Plot.tickX(methods, { y, x: median, stroke: INK, strokeWidth: 2 }),
    ],
  });
}
