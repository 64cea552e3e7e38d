import { below, type Random } from "../system/random.ts";
import { elitesOf } from "./archive.ts";
import { type Attempt, isJudged, isScored, type Scored } from "./attempt.ts";
import { viewer } from "./prompt.ts";
import type { Strategy } from "./strategy.ts";

/** How often the parent is the island's best, and not any of its elites. */
const GREEDY_SHARE = 0.6;
const INSPIRATIONS = 2;

/** Islands of elites that evolve apart, with migration between them. */
export const population: Strategy = {
  id: "population",
  parallel: 4,
  plan(attempts, number, { islands, better, random }) {
    const answered = new Set(attempts.map(({ answers }) => answers));
    const failure = attempts.find((each) => isJudged(each) && !isScored(each) && !answered.has(each.number));
    // A failure gets one more try on the same parent. After that its reason still goes back, with a new parent.
    const retry = failure?.answers === undefined ? failure : undefined;
    const island = (retry?.island ?? number - 1) % islands;
    const elites = elitesOf(attempts, islands, better);
    const own = elites[island];
    const parent =
      attempts.find((each) => retry && each.number === retry.parent) ??
      own[random() < GREEDY_SHARE ? 0 : below(random, own.length)];
    const viewOf = viewer(attempts);
    const others = inspirations(own, elites.flat(), parent, random).map(viewOf);
    const current = viewOf(parent);
    const failed = failure && viewOf(failure);
    const views = [
      { current, failed, others },
      { current, failed, others: others.slice(0, 1) },
      { current, failed },
      { current, failed: failed && { ...failed, reply: "" } },
    ];
    return { parent: parent.number, island, answers: failure?.number, views };
  },
};

/** The island's best other elite, then elites of any island at random. */
function inspirations(own: Scored[], all: Scored[], parent: Attempt, random: Random): Scored[] {
  const chosen = own.filter((each) => each !== parent).slice(0, 1);
  const rest = [...new Set(all)].filter((each) => each !== parent && each !== chosen[0]);
  while (chosen.length < INSPIRATIONS && rest.length > 0) chosen.push(...rest.splice(below(random, rest.length), 1));
  return chosen;
}
