import * as Plot from "@observablehq/plot";
import { extent } from "simple-statistics";
import { figure } from "../../system/figures.ts";
import { AXIS, BLUE, draw, MUTED, ORANGE, shortened } from "./draw.ts";

export interface Pair {
  name: string;
  own: number;
  other: number;
}

/** One method against another, a dot for each case or family. The diagonal is a tie. */
export function versusChart(pairs: Pair[], names: { own: string; other: string }, better: "higher" | "lower"): string {
  const domain = extent(pairs.flatMap(({ own, other }) => [own, other]));
  const lead = ({ own, other }: Pair) => (better === "higher" ? own - other : other - own);
  // Errors crowd near zero, and a root spreads them out.
  const axis = { ...AXIS, domain, inset: 8, type: better === "lower" ? "sqrt" : "linear" } as const;
  return draw(
    `${names.own} is better than ${names.other} in ${pairs.filter((pair) => lead(pair) > 0).length} of ${pairs.length}`,
    {
      height: 440,
      x: { ...axis, label: shortened(names.other, 40), labelAnchor: "center" },
      y: { ...axis, label: shortened(names.own, 40) },
      marks: [
        Plot.line(domain, { x: domain, y: domain, stroke: MUTED, strokeWidth: 1, strokeDasharray: "4 4" }),
        Plot.dot(pairs, {
          x: "other",
          y: "own",
          r: pairs.length > 60 ? 3 : 4.5,
          fill: (pair) => (lead(pair) > 0 ? BLUE : lead(pair) < 0 ? ORANGE : MUTED),
          fillOpacity: 0.7,
          title: ({ name, own, other }) => `${name}: ${figure(own)} against ${figure(other)}`,
        }),
      ],
    },
  );
}
