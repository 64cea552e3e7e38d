import type { Value } from "./compare.ts";
import type { Answer } from "./session.ts";
import type { ProbedSuite } from "./subjects.ts";
import { type Ask, hangs, isRight, type Tried } from "./trials.ts";

// A greedy search stops at the first input that no one step makes simpler, so it starts from several.
const STARTS = 4;
const MOST_CALLS = 3000;
const MOST_SECONDS = 30;

export interface Disagreement {
  input: unknown;
  answer: Answer;
  expected: Value;
}

/** What must stay the same as an input shrinks, lest a wrong value turn into a refusal of tiny inputs. */
const symptomOf = (answer: Answer) =>
  "status" in answer ? answer.status : answer.value === null ? "undefined" : "value";

/** The smallest input found on which the function and the convention still disagree. `wrong` is smallest first. */
export async function shrink(
  suite: ProbedSuite,
  ask: Ask,
  wrong: Tried[],
  { metric, convention, tolerance }: { metric: string; convention: string; tolerance: number },
): Promise<Disagreement> {
  const deadline = performance.now() + 1000 * MOST_SECONDS;
  let calls = 0;

  async function simplerThan({ input: from, answer: before }: Disagreement): Promise<Disagreement | undefined> {
    for (const input of suite.probe.simpler(from)) {
      if (calls >= MOST_CALLS || performance.now() > deadline) break;
      if (suite.probe.degenerate?.test(input)) continue;
      const answer = await ask(input);
      calls = hangs(answer) ? MOST_CALLS : calls + 1;
      const expected = suite.score(input, convention, [metric])[metric];
      if (symptomOf(answer) === symptomOf(before) && !isRight(answer, expected, tolerance))
        return { input, answer, expected };
    }
    return undefined;
  }

  // Two numbers that differ say more than a failure, which the report has already.
  const numeric = wrong.filter(
    ({ answer, expected }) => symptomOf(answer) === "value" && expected[convention] !== null,
  );
  const found: Disagreement[] = [];
  for (const { input, answer, expected } of (numeric.length > 0 ? numeric : wrong).slice(0, STARTS)) {
    let next: Disagreement | undefined = { input, answer, expected: expected[convention] };
    for (; next; next = hangs(answer) ? undefined : await simplerThan(next)) found.push(next);
  }
  return found.reduce((best, each) => {
    const shorter =
      suite.size(each.input) - suite.size(best.input) || JSON.stringify(each).length - JSON.stringify(best).length;
    return shorter < 0 ? each : best;
  });
}
