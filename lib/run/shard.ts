import { InputError } from "../system/errors.ts";

/** Part `index` of `count`, from 1. */
export interface Shard {
  index: number;
  count: number;
}

export function parseShard(text: string): Shard {
  const [, index, count] = (/^(\d+)\/(\d+)$/.exec(text) ?? []).map(Number);
  if (index >= 1 && index <= count) return { index, count };
  throw new InputError(`--shard takes i/n with i from 1 to n, as in 2/4, not "${text}"`);
}

/** Deals the items out in turn, so that each part gets some of every family and size. */
export function shardOf<Item>(items: Item[], { index, count }: Shard): Item[] {
  return items.filter((_, at) => at % count === index - 1);
}
