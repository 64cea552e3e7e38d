import { mean } from "simple-statistics";
import { InputError } from "../../system/errors.ts";
import { exp, log } from "../../system/portable-math.ts";
import { checkedRates, type Rates, type Rows, withDiagonal } from "./rates.ts";

/** The discrete flashing ratchet: the potential's step V, the switching rate r and the free diffusion rate b. */
export interface Ratchet {
  V: number;
  r: number;
  b: number;
}

const STATES = [0, 1, 2, 3, 4, 5];

/** States 0, 1 and 2 have the potential on; 3, 4 and 5 are the same places with it off. */
export function ratchetRates({ V, r, b }: Ratchet): Rates {
  if (![V, r, b].every(Number.isFinite) || r < 0 || b < 0)
    throw new InputError("a ratchet needs finite V, r and b, with r and b not negative");
  const rate = (i: number, j: number) => {
    if (i < 3 && j < 3) return exp((-V * (j - i)) / 2);
    if (i >= 3 && j >= 3) return b;
    return i % 3 === j % 3 ? r : 0;
  };
  return withDiagonal(STATES.map((i) => STATES.map((j) => rate(i, j))));
}

/** The ratchet that an estimate of six states stands for, as OpenFIM reads it. V is null if a rate that it needs is 0. */
export function ratchetParameters(rates: Rows): Omit<Ratchet, "V"> & { V: number | null } {
  const q = checkedRates(rates, "rates", STATES.length);
  const downhill = (low: number, high: number) => log(q[high][low]) - log(q[low][high]);
  const V = (2 * (downhill(0, 1) + downhill(1, 2)) + downhill(0, 2)) / 6;
  return {
    V: Number.isFinite(V) ? V : null,
    r: mean(STATES.map((i) => q[i][(i + 3) % 6])),
    b: mean([q[3][4], q[3][5], q[4][3], q[4][5], q[5][3], q[5][4]]),
  };
}
