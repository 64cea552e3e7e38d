import { bestOf, isJudged, isScored, type Judged, type Scored } from "./attempt.ts";
import { viewer } from "./prompt.ts";
import type { Strategy } from "./strategy.ts";

/** One program, edited again and again. No edit is accepted or rejected: the model sees them all, and may go back. */
export const loop: Strategy = {
  id: "loop",
  parallel: 1,
  plan(attempts) {
    const current = attempts.findLast(isScored) as Scored;
    return { parent: current.number, views: [...views(attempts.filter(isJudged), current)] };
  },
};

/** To save room, old replies shrink to a line each, then old lines go, and last the best program's source. */
function* views([start, ...history]: Judged[], current: Scored): Generator<object> {
  const best = bestOf([start, ...history]);
  const viewOf = viewer([start, ...history]);
  const shown = history.map(viewOf);
  const view = (listed: number, whole: number, withBest = true) => ({
    start: viewOf(start),
    omitted: shown.length - listed,
    brief: shown.slice(shown.length - listed, shown.length - whole),
    whole: shown.slice(shown.length - whole),
    best: best === current ? undefined : { ...viewOf(best), source: withBest && best.source },
    current: viewOf(current),
  });
  const fewer = (count: number) => Math.floor(count * 0.75);
  const last = Math.min(1, shown.length);
  for (let whole = shown.length; whole > 1; whole = fewer(whole)) yield view(shown.length, whole);
  for (let listed = shown.length; listed > 0; listed = fewer(listed)) yield view(listed, 1);
  yield view(last, 0);
  yield view(last, 0, false);
}
