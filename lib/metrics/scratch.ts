// Working arrays as long as the series, cut from one buffer that lasts from call to call. Fresh memory costs a page fault
// every 4 kB, which on a long series takes as long as the arithmetic.

/** No more than this is kept between calls: enough for ten million points. Only the pages that are written cost memory. */
const MOST_BYTES = 2 ** 29;

let buffer = new ArrayBuffer(0);
/** The bytes that have been asked for; undefined outside `withScratch`. */
let used: number | undefined;

/** Runs `work`, which must be synchronous, and whose result must hold no array from `scratch`. */
export function withScratch<Value>(work: () => Value): Value {
  if (used !== undefined) return work();
  used = 0;
  try {
    return work();
  } finally {
    if (Math.min(used, MOST_BYTES) > buffer.byteLength) buffer = new ArrayBuffer(Math.min(MOST_BYTES, 2 * used));
    used = undefined;
  }
}

interface ArrayType<Typed> {
  BYTES_PER_ELEMENT: number;
  new (length: number): Typed;
  new (buffer: ArrayBuffer, at: number, length: number): Typed;
}

/** An array that may hold anything, to be written before it is read. Outside `withScratch` it is a new one. */
export function scratch<Typed>(Type: ArrayType<Typed>, length: number): Typed {
  if (used === undefined) return new Type(length);
  const at = used;
  used += 8 * Math.ceil((length * Type.BYTES_PER_ELEMENT) / 8);
  return used <= buffer.byteLength ? new Type(buffer, at, length) : new Type(length);
}
