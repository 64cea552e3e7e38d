import * as Plot from "@observablehq/plot";
import { extent } from "simple-statistics";
import { figure } from "../../system/figures.ts";
import { AXIS, BLUE, draw, INK, MUTED, ORANGE, shortened } from "./draw.ts";

export interface Pair {
  name: string;
  a: number;
  b: number;
  winner: "a" | "b" | "tie";
}

/** One method against another, a dot for each case or family. Those that `a` wins are filled, and the diagonal is a tie. */
export function versusChart(
  pairs: Pair[],
  names: { a: string; b: string },
  metric: { title: string; better: string },
  width: number,
): string {
  const domain = extent(pairs.flatMap(({ a, b }) => [a, b]));
  const won = (side: Pair["winner"]) => pairs.filter(({ winner }) => winner === side);
  const lower = metric.better === "lower";
  // Errors crowd near zero, and a root spreads them out.
  const axis = { ...AXIS, domain, inset: 22, type: lower ? "sqrt" : "linear" } as const;
  const label = (name: string) => `${metric.title} of ${shortened(name, Math.floor(width / 14))}`;
  const dot = {
    x: "b",
    y: "a",
    r: pairs.length > 60 ? 3 : 4.5,
    title: ({ name, a, b }: Pair) => `${name}: ${figure(a)} against ${figure(b)}`,
  };
  const corner = (side: "a" | "b", above: boolean) =>
    Plot.text([`${shortened(names[side], Math.floor(width / 16))} wins ${won(side).length}`], {
      frameAnchor: above ? "top-left" : "bottom-right",
      dx: above ? 4 : -4,
      fill: INK,
    });
  return draw(`${names.a} is better than ${names.b} in ${won("a").length} of ${pairs.length}`, {
    width,
    height: Math.min(width, 600),
    marginTop: 34,
    x: { ...axis, label: label(names.b), labelAnchor: "center" },
    y: { ...axis, label: label(names.a) },
    marks: [
      Plot.line(domain, { x: domain, y: domain, stroke: MUTED, strokeWidth: 1, strokeDasharray: "4 4" }),
      Plot.dot(won("a"), { ...dot, fill: BLUE, fillOpacity: 0.75 }),
      Plot.dot(won("b"), { ...dot, stroke: ORANGE, strokeWidth: 1.2 }),
      Plot.dot(won("tie"), { ...dot, stroke: MUTED, symbol: "times" }),
      corner("a", !lower),
      corner("b", lower),
    ],
  });
}
