import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { emsOf, wrapped } from "../latex/type.ts";

const { document } = parseHTML("<html></html>");

/** Colours are the stylesheet's, so that one drawing serves both themes. */
export const INK = "var(--ink)";
export const MUTED = "var(--muted)";
export const PAPER = "var(--paper)";
export const BLUE = "var(--blue)";
export const ORANGE = "var(--orange)";
const SERIES = [BLUE, ORANGE, "var(--green)", "var(--pink)", INK, "var(--olive)"];
export const colourOf = (at: number): string => SERIES[at % SERIES.length];

/** Margins leave room for the larger type that the stylesheet gives a chart on a phone. */
export const FRAME = { width: 560, marginTop: 30, marginRight: 20, marginBottom: 48, marginLeft: 56 };
export const AXIS = { grid: true, ticks: 5, tickSize: 0, labelArrow: "none" } as const;

/** A chart as the text of an SVG element. `label` is what a screen reader says in its place. */
export function draw(label: string, options: Plot.PlotOptions): string {
  const svg = Plot.plot({ ...FRAME, document, className: "plot", ...options });
  svg.querySelector("style")?.remove();
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", label);
  // Coordinates to a tenth of a pixel halve a chart's size.
  return svg.outerHTML.replace(/ (?:d|transform|c?[xy][12]?|width|height)="[^"<>]*"(?=[^<>]*>)/g, (attribute) =>
    attribute.replace(/(\.\d)\d+(?![\de])/g, "$1"),
  );
}

/** The largest type that a chart is shown in, which is on a phone and on paper, and the height of a line of it. */
export const [TYPE, LINE] = [15, 18];

/** About how wide a text is, in pixels. */
export const widthOf = (text: string): number => 1.06 * TYPE * emsOf(text);

/** A name on as many lines as it needs to fit a width in pixels. */
export const linesIn = (name: string, width: number): string[] => wrapped(name, width / widthOf("0") / 2, true);

/** A name cut to fit a chart's margin. */
export function shortened(name: string, most: number): string {
  const letters = [...name];
  return letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : name;
}
