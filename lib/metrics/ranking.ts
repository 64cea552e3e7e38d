import { sortOrder } from "./sort-order.ts";

const SAMPLES = 512;
const SCORES_PER_BUCKET = 12;
const FIRST_ROOM = 4096;
/** Up to this many scores, a bucket is sorted by insertion. */
const FEW = 32;
/** A double's sign and exponent pick one of 4,096 binades; the next 20 bits are its place inside. */
const BINADES = 4096;
const PLACE_BITS = 20;

const probe = new Float64Array(1);
const probeWords = new Int32Array(probe.buffer);

/** The high word of a double (little-endian) as an integer in the doubles' order, with both zeros at 0. */
function keyOf(high: number): number {
  const sign = high >> 31;
  return ((high & 0x7fffffff) ^ sign) - sign;
}

/** `layout` holds, for each binade, its first bucket times 32 plus the shift from a place to a bucket. */
function bucketOfKey(layout: Int32Array, key: number): number {
  const entry = layout[(key >> PLACE_BITS) + BINADES / 2];
  return (entry >> 5) + ((key & ((1 << PLACE_BITS) - 1)) >> (entry & 31));
}

/**
 * Scores in order, without sorting them all. One pass puts them in small ordered buckets, and a bucket is sorted
 * only when a question falls inside it. A metric asks about a few hundred ranks, so most never are. O(n).
 *
 * @example new Ranking(Float64Array.of(3, -1, 2)).at(1) // 2
 */
export class Ranking {
  readonly scores: Float64Array;
  readonly bucketOf: Int32Array;
  /** The rank of each bucket's least score, and at the end the number of scores. */
  readonly starts: Int32Array;
  /** The scores of the opened buckets, each bucket ascending, and the index that each came from. `open` may replace both. */
  values = new Float64Array(FIRST_ROOM);
  order = new Int32Array(FIRST_ROOM);
  private readonly layout: Int32Array;
  /** Each bucket's members as a linked list of index + 1; once it is open, minus its place in `values` + 1. */
  private readonly heads: Int32Array;
  private readonly links: Int32Array;
  private filled = 0;
  private cursor = 0;

  constructor(scores: Float64Array) {
    const n = scores.length;
    const words = new Int32Array(scores.buffer, scores.byteOffset, 2 * n);
    this.scores = scores;
    this.layout = sampleLayout(words);
    const buckets = (this.layout[BINADES] >> 5) + 1;
    this.bucketOf = new Int32Array(n);
    this.starts = new Int32Array(buckets + 1);
    this.heads = new Int32Array(buckets);
    this.links = new Int32Array(n);
    fillBuckets(words, this.layout, this.bucketOf, this.heads, this.links, this.starts);
  }

  /** The score of this rank, from 0 for the least. Quickest when ranks are asked for in order. */
  at(rank: number): number {
    const { starts } = this;
    while (starts[this.cursor + 1] <= rank) this.cursor++;
    while (starts[this.cursor] > rank) this.cursor--;
    const first = this.open(this.cursor);
    return this.values[first + rank - starts[this.cursor]];
  }

  /** How many scores are above the threshold, or with `inclusive` at least it. */
  countAbove(threshold: number, inclusive: boolean): number {
    if (Number.isNaN(threshold)) return 0;
    probe[0] = threshold;
    const bucket = bucketOfKey(this.layout, keyOf(probeWords[1]));
    const first = this.open(bucket);
    const { starts, values } = this;
    let low = first;
    for (let high = first + starts[bucket + 1] - starts[bucket]; low < high; ) {
      const middle = (low + high) >>> 1;
      if (values[middle] > threshold || (inclusive && values[middle] === threshold)) high = middle;
      else low = middle + 1;
    }
    return this.scores.length - starts[bucket] - (low - first);
  }

  /** Sorts a bucket if that has not been done, and returns where it begins in `values` and `order`. */
  open(bucket: number): number {
    const { heads, links, scores, starts, filled } = this;
    if (heads[bucket] < 0) return -heads[bucket] - 1;
    const needed = filled + starts[bucket + 1] - starts[bucket];
    if (needed > this.values.length) this.makeRoom(Math.min(scores.length, 4 * needed));
    const { values, order } = this;
    let end = filled;
    for (let next = heads[bucket]; next > 0; next = links[next - 1], end++) {
      values[end] = scores[next - 1];
      order[end] = next - 1;
    }
    sortRange(values, order, filled, end);
    heads[bucket] = -filled - 1;
    this.filled = end;
    return filled;
  }

  private makeRoom(size: number): void {
    const { values, order } = this;
    this.values = new Float64Array(size);
    this.order = new Int32Array(size);
    this.values.set(values);
    this.order.set(order);
  }
}

/** Gives each binade buckets in proportion to its share of a sample, so that any scale or tail spreads evenly. */
function sampleLayout(words: Int32Array): Int32Array {
  const n = words.length / 2;
  const samples = Math.min(n, SAMPLES);
  const layout = new Int32Array(BINADES + 1);
  // Steps of the golden ratio, which no period in the scores can line up with.
  for (let k = 0; k < samples; k++) {
    layout[(keyOf(words[2 * Math.floor(((k * 0.6180339887498949) % 1) * n) + 1]) >> PLACE_BITS) + BINADES / 2]++;
  }
  for (let binade = 0, next = 0; binade <= BINADES; binade++) {
    const seen = layout[binade];
    const bits = seen === 0 ? 0 : Math.min(PLACE_BITS, 32 - Math.clz32((seen * n) / samples / SCORES_PER_BUCKET));
    layout[binade] = (next << 5) + PLACE_BITS - bits;
    if (seen > 0) next += 1 << bits;
  }
  return layout;
}

function fillBuckets(
  words: Int32Array,
  layout: Int32Array,
  bucketOf: Int32Array,
  heads: Int32Array,
  links: Int32Array,
  starts: Int32Array,
): void {
  const last = bucketOf.length - 1;
  // The next score's bucket is found before this one's writes, so that the processor need not wait for them.
  for (let i = 0, next = bucketOfKey(layout, keyOf(words[1])); i <= last; i++) {
    const bucket = next;
    if (i < last) next = bucketOfKey(layout, keyOf(words[2 * i + 3]));
    const head = heads[bucket];
    starts[bucket + 1]++;
    heads[bucket] = i + 1;
    links[i] = head;
    bucketOf[i] = bucket;
  }
  for (let bucket = 1, total = 0; bucket < starts.length; bucket++) {
    total += starts[bucket];
    starts[bucket] = total;
  }
}

function sortRange(values: Float64Array, order: Int32Array, from: number, to: number): void {
  for (let i = from + 1; i < to; i++) {
    const value = values[i];
    // A large bucket is most often one tied score, which passes through here untouched.
    if (value >= values[i - 1]) continue;
    if (to - from > FEW) {
      const sorted = sortOrder(values.subarray(from, to));
      for (let at = 0; at < to - from; at++) sorted.order[at] = order[from + sorted.order[at]];
      values.set(sorted.values, from);
      order.set(sorted.order, from);
      return;
    }
    const index = order[i];
    let at = i;
    for (; at > from && values[at - 1] > value; at--) {
      values[at] = values[at - 1];
      order[at] = order[at - 1];
    }
    values[at] = value;
    order[at] = index;
  }
}
