// A chart as a file for a paper: at its printed size, with its own colours and type.
import { buffer } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseHTML } from "linkedom";
import { TYPE } from "./draw.ts";

/** In points: one column of a page that has two, and the size of a figure's type. */
export const COLUMN_WIDTH = 240;
const PRINTED_TYPE = 7;
/** Dark enough for a printer. Blue and orange differ in grey too. */
const COLOURS: Record<string, string> = {
  ink: "#000000",
  muted: "#444444",
  paper: "#ffffff",
  blue: "#0b62ad",
  orange: "#d97400",
};

/** The width to draw at, so that the type comes out at its printed size. */
export const pixelsIn = (points: number): number => (points * TYPE) / PRINTED_TYPE;

/** `width` and `height` are in points. */
export interface Figure {
  svg: string;
  width: number;
  height: number;
}

export function standalone(chart: string): Figure {
  const svg = parseHTML(`<html><body>${chart}</body></html>`).document.querySelector("svg") as SVGElement;
  const [width, height] = ["width", "height"].map((side) =>
    Number(((Number(svg.getAttribute(side)) * PRINTED_TYPE) / TYPE).toFixed(1)),
  );
  for (const element of [svg, ...svg.querySelectorAll("*")]) {
    for (const name of ["fill", "stroke"]) {
      const colour = /^var\(--(\w+)\)$|^currentColor$/.exec(element.getAttribute(name) ?? "");
      if (colour) element.setAttribute(name, COLOURS[colour[1] ?? "ink"]);
    }
  }
  // The label may hold what an attribute of XML cannot.
  const title = svg.ownerDocument.createElementNS("http://www.w3.org/2000/svg", "title");
  title.textContent = svg.getAttribute("aria-label");
  svg.prepend(title);
  svg.removeAttribute("aria-label");
  const own = {
    xmlns: "http://www.w3.org/2000/svg",
    width: `${width}pt`,
    height: `${height}pt`,
    "font-size": String(TYPE),
  };
  for (const [name, value] of Object.entries({ ...own, "font-family": "Arimo, Arial, Helvetica, sans-serif" }))
    svg.setAttribute(name, value);
  return { svg: `${svg.outerHTML}\n`, width, height };
}

/** One page of the figure's size, with its font embedded, as publishers ask. The same figure gives the same bytes. */
export async function pdfOf({ svg, width, height }: Figure, subject: string): Promise<Uint8Array> {
  const [{ default: Pdf }, { default: drawSvg }] = await Promise.all([import("pdfkit"), import("svg-to-pdfkit")]);
  const font = fileURLToPath(import.meta.resolve("@expo-google-fonts/arimo/400Regular/Arimo_400Regular.ttf"));
  const pdf = new Pdf({
    size: [width, height],
    margin: 0,
    font,
    info: { Subject: subject, Creator: "Podium", CreationDate: new Date(0) },
  });
  drawSvg(pdf, svg, 0, 0, { width, height, fontCallback: () => font });
  pdf.end();
  return buffer(pdf);
}
