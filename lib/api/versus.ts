import { narrowed } from "../ranking/choice.ts";
import { readLeaderboard } from "../ranking/rank.ts";
import { compareTwo, type Versus } from "../ranking/versus.ts";
import { InputError } from "../system/errors.ts";
import { type ChoiceOptions, chooseMethods, chosenBoards } from "./choose.ts";
import { withListing } from "./open.ts";

export interface VersusOptions extends Omit<ChoiceOptions, "only" | "metrics"> {
  /** By default the task's first. */
  metric?: string;
}

/** Compares two entries, published methods or programs on the cases that both have. */
export async function versus(given: string, a: string, b: string, options: VersusOptions = {}): Promise<Versus> {
  const stored = await withListing(given, options, readLeaderboard);
  const { task } = narrowed(stored, undefined, options.metric === undefined ? [] : [options.metric]);
  const { leaderboard, methods } = await chooseMethods(given, stored, [a, b], options);
  if (methods[0] === methods[1]) throw new InputError(`"${a}" and "${b}" are the same method; name two`);
  return compareTwo({ ...leaderboard, task }, methods, chosenBoards([leaderboard], options)[0].cases);
}
