import { sum } from "simple-statistics";
import { InputError } from "../system/errors.ts";
import type { Usage } from "./attempt.ts";

/** Each is a total for the run, over all the times that it was resumed. */
export interface Limits {
  iterations: number;
  minutes?: number;
  tokens?: number;
  /** In US dollars. */
  cost?: number;
  /** US dollars a million tokens. */
  prices?: { input: number; output: number };
}

export type Limit = "iterations" | "time" | "tokens" | "cost";

export function checkLimits({ cost, prices }: Limits): void {
  if (cost !== undefined && !prices)
    throw new InputError(
      "--max-cost needs --prices, as servers report tokens and not money; for example --prices 3,15",
    );
}

export function totalOf(usages: Usage[]): Usage {
  return {
    input: sum(usages.map(({ input }) => input)),
    output: sum(usages.map(({ output }) => output)),
    estimated: usages.some(({ estimated }) => estimated),
  };
}

export function costOf({ input, output }: Usage, prices: Limits["prices"]): number | undefined {
  return prices && (input * prices.input + output * prices.output) / 1e6;
}

/** The limit that this much usage would pass. */
export function limitPassed({ tokens = Infinity, cost = Infinity, prices }: Limits, usage: Usage): Limit | undefined {
  if (usage.input + usage.output > tokens) return "tokens";
  return (costOf(usage, prices) ?? 0) > cost ? "cost" : undefined;
}

/** How many more tokens of output the limits allow after this much usage. */
export function outputLeft({ tokens = Infinity, cost = Infinity, prices }: Limits, usage: Usage): number {
  const paidFor = prices?.output ? (1e6 * (cost - (costOf(usage, prices) as number))) / prices.output : Infinity;
  return Math.floor(Math.min(tokens - usage.input - usage.output, paidFor));
}
