// The normal part of a validation case: a training part made longer, with the changes that real series have anyway.
import { exp2 } from "../../../system/portable-math.ts";
import { below, between, type Random } from "../../../system/random.ts";
import type { Traits } from "./traits.ts";

const JOIN_STEPS = 24;
const JOIN_CANDIDATES = 100;
const FRESH_NOISE = 0.5;
const DRIFT_SHARE = 0.5;
const REGIME_SHARE = 0.3;

export const signed = (random: Random, low: number, high: number) =>
  (random() < 0.5 ? -1 : 1) * between(random, low, high);
/** Nearly normal, with a standard deviation of 1. */
export const jitter = (random: Random) => 2 * (random() + random() + random() - 1.5);

/**
 * The channels continued to `steps` by long pieces of themselves, each beginning where `guide` looks most as it does at
 * the end so far. Fresh noise keeps the pieces from being exact copies, which a nearest neighbour would find.
 */
export function lengthened(
  channels: Float64Array[],
  traits: Traits[],
  guide: Float64Array,
  steps: number,
  random: Random,
) {
  const have = guide.length;
  if (steps <= have) return channels;
  const longer = channels.map(() => new Float64Array(steps));
  const join = Math.min(JOIN_STEPS, have >> 3);
  for (let at = 0, from = 0, to = have; at < steps; ) {
    const length = Math.min(to - from, steps - at);
    channels.forEach((x, c) => {
      longer[c].set(x.subarray(from, from + length), at);
      // What is left of the step at the join fades out.
      const gap = at > 0 && traits[c].noise > 0 ? longer[c][at - 1] - x[from - 1] : 0;
      if (Math.abs(gap) > 3 * traits[c].noise)
        for (let i = 0; i < length; i++) longer[c][at + i] += gap * (1 - i / length);
    });
    at += length;
    from = bestJoin(guide, to, join, random);
    to = from + Math.ceil((have - from) * between(random, 0.6, 1));
  }
  longer.forEach((x, c) => {
    const size = FRESH_NOISE * traits[c].noise;
    if (size > 0) for (let i = 0; i < steps; i++) x[i] += size * jitter(random);
  });
  return longer;
}

/** A step in the first half whose recent past is like that of `end`, whatever its level. */
function bestJoin(x: Float64Array, end: number, join: number, random: Random): number {
  let [best, least] = [join, Infinity];
  for (let candidate = 0; candidate < JOIN_CANDIDATES; candidate++) {
    const at = join + below(random, (x.length >> 1) - join);
    let [sum, squares] = [0, 0];
    for (let i = 1; i <= join; i++) {
      sum += x[at - i] - x[end - i];
      squares += (x[at - i] - x[end - i]) * (x[at - i] - x[end - i]);
    }
    const cost = squares - (0.9 * sum * sum) / join;
    if (cost < least) [best, least] = [at, cost];
  }
  return best;
}

/** In place: a slow drift of level and size, and a change of regime after `train` that lasts. Neither is an anomaly. */
export function addNormalChange(channels: Float64Array[], traits: Traits[], train: number, random: Random): void {
  const steps = channels[0]?.length;
  const drift = random() < DRIFT_SHARE ? random() : 0;
  const change = random() < REGIME_SHARE ? train + below(random, steps - train) : steps;
  channels.forEach((x, c) => {
    const { centre, spread } = traits[c];
    const [slope, bow, growth] = [1.5, 2, 0.4].map((most) => drift * signed(random, 0, most));
    const [shift, gain] = [signed(random, 0.3, 1.5), exp2(signed(random, 0, 0.6))];
    for (let i = drift > 0 ? 0 : change; i < steps; i++) {
      const t = i / steps;
      const size = (1 + growth * t) * (i < change ? 1 : gain);
      x[i] = centre + (x[i] - centre) * size + spread * (t * (slope + bow * (1 - t)) + (i < change ? 0 : shift));
    }
  });
}
