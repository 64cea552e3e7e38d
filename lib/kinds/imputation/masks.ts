import { InputError } from "../../system/errors.ts";
import { log1p } from "../../system/portable-math.ts";
import type { NumpyStream } from "./numpy-stream.ts";
import type { Mask } from "./spec.ts";

/** What a mask says of a cell. */
export const VISIBLE = 0;
export const SCORED = 1;
const UNSCORED = 2;

const BLOCK_SIDE = 6;

/** A mask over (windows, steps, columns). It takes from the stream exactly what PyGrinder's does. */
export function drawMask(mask: Mask, shape: number[], stream: NumpyStream, place = "the mask"): Uint8Array {
  const [windows, steps, columns] = shape;
  const cells = new Uint8Array(windows * steps * columns);
  if (mask.pattern === "point") {
    const hidden = mask.rate + (mask.unscored ?? 0);
    for (let at = 0; at < cells.length; at++) {
      const u = stream.uniform();
      cells[at] = u < mask.rate ? SCORED : u < hidden ? UNSCORED : VISIBLE;
    }
    return cells;
  }
  const hide = (window: number, step: number, column: number, length: number, width: number) => {
    for (let row = window * steps + step, end = row + length; row < end; row++)
      for (let c = column; c < column + width; c++) cells[row * columns + c] = SCORED;
  };
  if (mask.pattern === "gap") {
    const { start, size } = gapOf(steps, mask.rate, mask.centre);
    for (let window = 0; window < windows; window++) hide(window, start, 0, size, columns);
  } else {
    placeRectangles(mask, shape, stream, place, hide);
  }
  return cells;
}

/** Moves the stream as `drawMask` would, without making the mask. */
export function skipMask(mask: Mask, shape: number[], stream: NumpyStream): void {
  if (mask.pattern === "point") stream.skip(shape[0] * shape[1] * shape[2]);
  else if (mask.pattern !== "gap") placeRectangles(mask, shape, stream, "the mask", () => {});
}

/** OpenFIM's gap: an even number of steps, by default about the middle. */
export function gapOf(steps: number, rate: number, centre = 0.5): { start: number; size: number } {
  const half = Math.floor((rate / 2) * steps);
  return { start: Math.max(0, Math.min(steps - 2 * half, Math.floor(centre * steps) - half)), size: 2 * half };
}

/** A subsequence is a rectangle one column wide that never reaches the last step. */
function placeRectangles(
  mask: Extract<Mask, { pattern: "subsequence" | "block" }>,
  [windows, steps, columns]: number[],
  stream: NumpyStream,
  place: string,
  hide: (window: number, step: number, column: number, length: number, width: number) => void,
): void {
  const isBlock = mask.pattern === "block";
  const length = mask.length ?? Math.max(1, Math.floor(isBlock ? Math.min(BLOCK_SIDE, steps / 3) : 0.75 * steps));
  const width = isBlock ? (mask.width ?? Math.min(BLOCK_SIDE, Math.ceil(columns / 3))) : 1;
  const starts = steps - length + (isBlock ? 1 : 0);
  const places = columns - width + 1;
  if (starts < 1 || places < 1) {
    throw new InputError(
      `${place}: a ${mask.pattern} of ${length} steps by ${width} columns does not fit a window of ${steps} by ${columns}`,
    );
  }
  // Blocks overlap, so covering a share r takes −ln(1 − r) of the area. The ceiling below feels the order of products.
  const hits = isBlock
    ? ((mask.factor ?? -log1p(-mask.rate) / places) * steps * columns) / (length * width)
    : (mask.rate * steps) / length;
  const choices = windows * places;
  const count = Math.ceil(choices * hits);
  const picked =
    hits <= 1 ? stream.permutation(choices).subarray(0, count) : new Int32Array(count).map(() => stream.below(choices));
  for (const choice of picked) hide(Math.floor(choice / places), stream.below(starts), choice % places, length, width);
}
