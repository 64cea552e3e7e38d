/** Values in ascending order, and the index that each came from. */
export interface Sorted {
  values: Float64Array;
  order: Int32Array;
}

const DIGIT = 11;
const DIGITS = 1 << DIGIT;
const MASK = DIGITS - 1;
/** Up to this many values, insertion beats clearing and summing the digit counts. */
const FEW = 48;

const counts = new Int32Array(3 * DIGITS);

/**
 * Sorts finite doubles by radix: on their high 32 bits, and on the low 32 only where those tie. O(n) time.
 *
 * @example sortOrder(Float64Array.of(3, -1, 2)).order // [1, 2, 0]
 */
export function sortOrder(input: Float64Array): Sorted {
  const n = input.length;
  const words = new Int32Array(input.buffer, input.byteOffset, 2 * n);
  const order = new Int32Array(n);
  const values = new Float64Array(n);
  // Two buffers of (key, index) pairs. One borrows the result's memory, which is filled last.
  const pairs = new Int32Array(values.buffer);
  const spare = new Int32Array(2 * n);
  fillHighKeys(words, pairs);
  sortPairs(pairs, spare, 0, n);
  for (let from = nextTie(spare, 0, n); from < n; ) {
    let to = from + 2;
    while (to < n && spare[2 * to] === spare[2 * from]) to++;
    if (fillLowKeys(words, spare, from, to)) {
      sortPairs(spare, pairs, from, to);
      for (let i = from; i < to; i++) spare[2 * i + 1] = pairs[2 * i + 1];
    }
    from = nextTie(spare, to, n);
  }
  gather(input, spare, { values, order });
  return { values, order };
}

/** Flips bits so that unsigned keys are in the order of the doubles (little-endian). */
function fillHighKeys(words: Int32Array, pairs: Int32Array): void {
  for (let i = 0; i < words.length; i += 2) {
    const high = words[i + 1];
    pairs[i] = high ^ ((high >> 31) | (1 << 31));
    pairs[i + 1] = i >> 1;
  }
}

/** Returns whether any of the keys differ. */
function fillLowKeys(words: Int32Array, pairs: Int32Array, from: number, to: number): boolean {
  let differing = 0;
  for (let i = from; i < to; i++) {
    const at = 2 * pairs[2 * i + 1];
    pairs[2 * i] = words[at] ^ (words[at + 1] >> 31);
    differing |= pairs[2 * i] ^ pairs[2 * from];
  }
  return differing !== 0;
}

function nextTie(pairs: Int32Array, from: number, n: number): number {
  for (let i = from; i + 1 < n; i++) if (pairs[2 * i] === pairs[2 * i + 2]) return i;
  return n;
}

function gather(input: Float64Array, pairs: Int32Array, { values, order }: Sorted): void {
  for (let i = 0; i < order.length; i++) {
    const index = pairs[2 * i + 1];
    order[i] = index;
    values[i] = input[index];
  }
}

/** Sorts the pairs from..to of `source` into `target`, and spoils them in `source`. */
function sortPairs(source: Int32Array, target: Int32Array, from: number, to: number): void {
  if (to - from <= FEW) {
    insertPairs(source, target, from, to);
    return;
  }
  countDigits(source, from, to);
  scatter(source, target, from, to, 0);
  scatter(target, source, from, to, 1);
  scatter(source, target, from, to, 2);
}

function insertPairs(source: Int32Array, target: Int32Array, from: number, to: number): void {
  for (let i = 2 * from; i < 2 * to; i += 2) {
    let at = i;
    for (; at > 2 * from && target[at - 2] >>> 0 > source[i] >>> 0; at -= 2) {
      target[at] = target[at - 2];
      target[at + 1] = target[at - 1];
    }
    target[at] = source[i];
    target[at + 1] = source[i + 1];
  }
}

function countDigits(pairs: Int32Array, from: number, to: number): void {
  counts.fill(0);
  for (let i = 2 * from; i < 2 * to; i += 2) {
    const key = pairs[i];
    counts[key & MASK]++;
    counts[DIGITS + ((key >>> DIGIT) & MASK)]++;
    counts[2 * DIGITS + (key >>> (2 * DIGIT))]++;
  }
}

function scatter(source: Int32Array, target: Int32Array, from: number, to: number, pass: number): void {
  const base = pass * DIGITS;
  const shift = pass * DIGIT;
  for (let digit = base, next = 2 * from; digit < base + DIGITS; digit++) {
    const count = counts[digit];
    counts[digit] = next;
    next += 2 * count;
  }
  for (let i = 2 * from; i < 2 * to; i += 2) {
    const key = source[i];
    const digit = base + ((key >>> shift) & MASK);
    const at = counts[digit];
    counts[digit] = at + 2;
    target[at] = key;
    target[at + 1] = source[i + 1];
  }
}
