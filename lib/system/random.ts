/** Uniform numbers in [0, 1). d3-random's distributions take one as their `source`. */
export type Random = () => number;

/**
 * A seeded generator (sfc32). Several seeds name independent streams: `seeded(seed, index)`.
 *
 * @example seeded(1)() === seeded(1)() // true
 */
export function seeded(...seeds: number[]): Random {
  let a = 0x9e3779b9;
  let b = 0x243f6a88;
  let c = 0xb7e15162;
  let counter = 1;
  const next = () => {
    const result = (((a + b) | 0) + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + result) | 0;
    return (result >>> 0) / 2 ** 32;
  };
  for (const seed of seeds) {
    b ^= seed;
    for (let i = 0; i < 12; i++) next();
  }
  return next;
}

export function between(random: Random, low: number, high: number): number {
  return low + (high - low) * random();
}

/** A whole number from 0 to `count` − 1. */
export function below(random: Random, count: number): number {
  return Math.floor(random() * count);
}
