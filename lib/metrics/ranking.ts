import { scratch } from "./scratch.ts";
import { sortOrder } from "./sort-order.ts";

const SAMPLES = 512;
const SCORES_PER_BUCKET = 12;
/** A pass goes block by block, so that its function is called often and is compiled early. */
const BLOCK = 2048;
/** Up to this many scores, a bucket is sorted by insertion. */
const FEW = 32;
/** A double's sign and exponent pick one of 4,096 binades; the next 20 bits are its place inside. */
const BINADES = 4096;
const PLACE_BITS = 20;

const members = new Int32Array(BLOCK);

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
 * Scores in order, without sorting them all. One pass counts them into small ordered buckets, and a bucket is sorted
 * only when a question falls inside it. A metric asks about a few hundred ranks, so most never are. Questions come
 * in batches, since each batch costs a pass. O(n).
 *
 * @example new Ranking(Float64Array.of(3, -1, 2)).valuesAt(Int32Array.of(1)) // [2]
 */
export class Ranking {
  readonly scores: Float64Array;
  readonly bucketOf: Int32Array;
  /** The rank of each bucket's least score, and at the end the number of scores. */
  readonly starts: Int32Array;
  /** The scores of the opened buckets, each bucket ascending, and the index that each came from. */
  readonly values: Float64Array;
  readonly order: Int32Array;
  /** Where each opened bucket begins in `values` and `order`; −1 for the others. */
  readonly places: Int32Array;
  private readonly layout: Int32Array;
  /** 1 for the buckets that are being opened. */
  private readonly opening: Uint8Array;
  private filled = 0;
  private last = 0;

  constructor(scores: Float64Array) {
    const n = scores.length;
    const words = new Int32Array(scores.buffer, scores.byteOffset, 2 * n);
    this.scores = scores;
    this.layout = sampleLayout(words);
    const buckets = (this.layout[BINADES] >> 5) + 1;
    this.bucketOf = scratch(Int32Array, n);
    this.starts = scratch(Int32Array, buckets + 1).fill(0);
    this.values = scratch(Float64Array, n);
    this.order = scratch(Int32Array, n);
    this.places = scratch(Int32Array, buckets).fill(-1);
    this.opening = scratch(Uint8Array, buckets).fill(0);
    for (let from = 0; from < n; from += BLOCK) countBlock(words, this.layout, this.bucketOf, this.starts, from);
    accumulate(this.starts);
  }

  /** The bucket that holds a rank: the last one asked for, or else by a binary search without branches. */
  bucketAt(rank: number): number {
    const { starts, last } = this;
    if (starts[last] <= rank && rank < starts[last + 1]) return last;
    let low = 0;
    for (let size = starts.length; size > 1; size -= size >> 1)
      low += (size >> 1) & ((starts[low + (size >> 1)] - rank - 1) >> 31);
    this.last = low;
    return low;
  }

  /** The scores of these ranks, from 0 for the least. */
  valuesAt(ranks: Int32Array): Float64Array {
    const { starts, places, values } = this;
    const buckets = new Int32Array(ranks.length);
    for (let k = 0; k < ranks.length; k++) buckets[k] = this.bucketAt(ranks[k]);
    this.open(buckets);
    const found = new Float64Array(ranks.length);
    for (let k = 0; k < ranks.length; k++) found[k] = values[places[buckets[k]] + ranks[k] - starts[buckets[k]]];
    return found;
  }

  /** How many scores are above each threshold, or with `inclusive` at least it. */
  countsAbove(thresholds: Float64Array, inclusive: boolean): Int32Array {
    const { starts, places, values, layout, scores } = this;
    const words = new Int32Array(thresholds.buffer, thresholds.byteOffset, 2 * thresholds.length);
    const buckets = new Int32Array(thresholds.length);
    for (let k = 0; k < buckets.length; k++) buckets[k] = bucketOfKey(layout, keyOf(words[2 * k + 1]));
    this.open(buckets);
    const counts = new Int32Array(buckets.length);
    for (let k = 0; k < buckets.length; k++) {
      const bucket = buckets[k];
      const threshold = thresholds[k];
      let low = places[bucket];
      for (let high = low + starts[bucket + 1] - starts[bucket]; low < high; ) {
        const middle = (low + high) >>> 1;
        if (values[middle] > threshold || (inclusive && values[middle] === threshold)) high = middle;
        else low = middle + 1;
      }
      if (!Number.isNaN(threshold)) counts[k] = scores.length - starts[bucket] - (low - places[bucket]);
    }
    return counts;
  }

  /** Sorts those of the buckets that are not open yet. */
  open(buckets: Int32Array): void {
    const { starts, places, opening, values, order, scores, bucketOf } = this;
    const before = this.filled;
    for (const bucket of buckets) {
      if (places[bucket] >= 0) continue;
      // A bucket is filled from its end, which leaves `places` at its beginning.
      this.filled += starts[bucket + 1] - starts[bucket];
      places[bucket] = this.filled;
      opening[bucket] = 1;
    }
    if (this.filled > before)
      for (let from = 0; from < scores.length; from += BLOCK)
        gatherBlock(scores, bucketOf, opening, places, values, order, from);
    for (const bucket of buckets) {
      if (opening[bucket] === 0) continue;
      opening[bucket] = 0;
      sortRange(values, order, places[bucket], places[bucket] + starts[bucket + 1] - starts[bucket]);
    }
  }
}

function accumulate(counts: Int32Array): void {
  for (let at = 0, total = 0; at < counts.length; at++) {
    total += counts[at];
    counts[at] = total;
  }
}

/** Gives each binade buckets in proportion to its share of a sample, so that any scale or tail spreads evenly. */
function sampleLayout(words: Int32Array): Int32Array {
  const n = words.length / 2;
  const samples = Math.min(n, SAMPLES);
  const layout = scratch(Int32Array, BINADES + 1).fill(0);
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

// The two passes over the scores take four at a time, and read before they write: a loop's own checks cost more than
// its body, and a read may have to wait for an earlier write.

function countBlock(words: Int32Array, layout: Int32Array, bucketOf: Int32Array, counts: Int32Array, from: number) {
  const to = Math.min(from + BLOCK, bucketOf.length);
  let i = from;
  for (; i + 3 < to; i += 4) {
    const a = bucketOfKey(layout, keyOf(words[2 * i + 1]));
    const b = bucketOfKey(layout, keyOf(words[2 * i + 3]));
    const c = bucketOfKey(layout, keyOf(words[2 * i + 5]));
    const d = bucketOfKey(layout, keyOf(words[2 * i + 7]));
    bucketOf[i] = a;
    bucketOf[i + 1] = b;
    bucketOf[i + 2] = c;
    bucketOf[i + 3] = d;
    counts[a + 1]++;
    counts[b + 1]++;
    counts[c + 1]++;
    counts[d + 1]++;
  }
  for (; i < to; i++) {
    bucketOf[i] = bucketOfKey(layout, keyOf(words[2 * i + 1]));
    counts[bucketOf[i] + 1]++;
  }
}

function gatherBlock(
  scores: Float64Array,
  bucketOf: Int32Array,
  opening: Uint8Array,
  places: Int32Array,
  values: Float64Array,
  order: Int32Array,
  from: number,
): void {
  const to = Math.min(from + BLOCK, bucketOf.length);
  let count = 0;
  let i = from;
  for (; i + 3 < to; i += 4) {
    const a = opening[bucketOf[i]];
    const b = opening[bucketOf[i + 1]];
    const c = opening[bucketOf[i + 2]];
    const d = opening[bucketOf[i + 3]];
    if ((a | b | c | d) === 0) continue;
    members[count] = i;
    members[count + a] = i + 1;
    members[count + a + b] = i + 2;
    members[count + a + b + c] = i + 3;
    count += a + b + c + d;
  }
  for (; i < to; i++) if (opening[bucketOf[i]]) members[count++] = i;
  for (let k = 0; k < count; k++) {
    const index = members[k];
    const place = --places[bucketOf[index]];
    values[place] = scores[index];
    order[place] = index;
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
