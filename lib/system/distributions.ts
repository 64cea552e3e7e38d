// Draws for generated data. d3-random's rest on the engine's logarithm, which ./portable-math.ts avoids.
import { log, log1p } from "./portable-math.ts";
import type { Random } from "./random.ts";

/** Normal numbers by Marsaglia's polar method, which makes two from each point in the unit disc. */
export function normal(random: Random, mean = 0, deviation = 1): Random {
  const ready: number[] = [];
  return () => {
    while (ready.length === 0) {
      const [x, y] = [random() * 2 - 1, random() * 2 - 1];
      const radius = x * x + y * y;
      if (radius === 0 || radius > 1) continue;
      const stretch = Math.sqrt((-2 * log(radius)) / radius);
      ready.push(mean + deviation * x * stretch, mean + deviation * y * stretch);
    }
    return ready.pop() as number;
  };
}

/** Gamma numbers of any shape from 1 up (Marsaglia and Tsang 2000). */
export function gamma(random: Random): (shape: number) => number {
  const standard = normal(random);
  return (shape) => {
    if (shape === 1) return -log1p(-random());
    const d = shape - 1 / 3;
    while (true) {
      const x = standard();
      const root = 1 + (1 / (3 * Math.sqrt(d))) * x;
      const cube = root * (root * root);
      if (root > 0 && log(1 - random()) < 0.5 * x * x + d * (1 - cube + log(cube))) return d * cube;
    }
  };
}
