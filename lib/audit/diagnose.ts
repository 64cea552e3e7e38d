import type { Mistake } from "../kinds/auditor.ts";
import { gapBetween } from "./compare.ts";
import type { Answer } from "./session.ts";
import type { ProbedSuite } from "./subjects.ts";
import { type Ask, hangs, isRight, type Tried } from "./trials.ts";

/** Single precision, or a guard such as 1e-5 in a denominator, stays within this. */
export const ROUNDING = 2e-5;
/** An explanation may miss this share of the inputs, since a function can have a second, rarer difference. */
const MOST_MISSED = 0.1;
/** A trait is named only if chance would put every disagreement on it less often than this. */
const MOST_CHANCE = 1e-3;

/** A usual mistake that gives the function's values. */
export interface Explanation {
  mistake: string;
  convention: string;
  fits: number;
  of: number;
  /** The inputs that it does not explain. */
  misses: string[];
}

interface Evidence {
  suite: ProbedSuite;
  metric: string;
  tried: Tried[];
  tolerance: number;
}

/** The mistake that fits best, under any of these conventions. `askSwapped` exchanges truth and prediction. */
export async function explain(
  { suite, metric, tried, tolerance }: Evidence,
  conventions: string[],
  askSwapped?: Ask,
): Promise<Explanation | undefined> {
  const loose = Math.max(tolerance, ROUNDING);
  const missesOf = (convention: string, among: Tried[]) =>
    among.filter(({ answer, expected }) => !isRight(answer, expected[convention], loose));
  const answered = tried.filter(({ answer }) => "value" in answer);
  const found: Explanation[] = [];

  /** A mistake must fit nearly everywhere, and much better than any convention does without it. */
  async function test(
    mistake: string,
    convention: string,
    among: Tried[],
    fits: (each: Tried) => Promise<boolean> | boolean,
  ) {
    const plain = Math.min(...conventions.map((name) => missesOf(name, among).length));
    const allowed = Math.min(MOST_MISSED * among.length, (plain - 1) / 4);
    const misses: string[] = [];
    for (const each of among) {
      if (misses.length > allowed) return;
      if (!(await fits(each))) misses.push(each.name);
    }
    if (misses.length <= allowed)
      found.push({ mistake, convention, fits: among.length - misses.length, of: among.length, misses });
  }

  const swapped = new Map<Tried, Answer>();
  let stuck = false;
  for (const convention of conventions) {
    await test(
      "swapped arguments: it takes the prediction first and the truth second",
      convention,
      tried,
      async (each) => {
        if (stuck || !askSwapped) return false;
        const answer = swapped.get(each) ?? (await askSwapped(each.input));
        swapped.set(each, answer);
        stuck = hangs(answer);
        return isRight(answer, each.expected[convention], loose);
      },
    );
    const seen = mostTelling(missesOf(convention, answered), convention);
    // The few answers of a function that mostly fails would fit many a mistake.
    if (!seen || 2 * answered.length < tried.length) continue;
    for (const { name, score } of [
      ...suite.probe.mistakes(metric, convention, seen),
      ...plainMistakes(suite, metric, convention),
    ])
      await test(name, convention, answered, ({ answer, input }) => isRight(answer, score(input), loose));
  }
  return found.sort((a, b) => b.fits / b.of - a.fits / a.of)[0];
}

/** A large input, where a constant has room to show itself. */
function mostTelling(wrong: Tried[], convention: string): { input: unknown; value: number } | undefined {
  const numeric = wrong.flatMap(({ input, answer, expected }) =>
    "value" in answer && answer.value !== null && Number.isFinite(gapBetween(answer.value, expected[convention]))
      ? [{ input, value: answer.value }]
      : [],
  );
  return numeric[Math.floor(0.9 * numeric.length)];
}

/** The mistakes that any kind of metric allows. */
function plainMistakes(suite: ProbedSuite, metric: string, convention: string): Mistake<unknown>[] {
  const changed = (name: string, change: (value: number) => number): Mistake<unknown> => ({
    name,
    score(input) {
      const value = suite.score(input, convention, [metric])[metric];
      return value === null ? null : change(value);
    },
  });
  const others = suite.conventions[convention].metrics.filter((id) => id !== metric);
  return [
    changed("another scale: it gives 100 times the value, as a percentage", (value) => 100 * value),
    changed("another scale: it gives a hundredth of the value", (value) => value / 100),
    changed("another scale: it gives half the value", (value) => value / 2),
    changed("another scale: it gives twice the value", (value) => 2 * value),
    changed("the complement: it gives 1 minus the value", (value) => 1 - value),
    changed("a missing root: it gives the square of the value", (value) => value ** 2),
    ...others.map((id) => ({
      name: `another metric: it computes ${id}`,
      score: (input: unknown) => suite.score(input, convention, [id])[id],
    })),
  ];
}

/** The features that every disagreement has, and that are too rare for that to be chance. The rarest comes first. */
export function sharedTraits({ probe }: ProbedSuite, tried: Tried[], wrong: Tried[]): string[] {
  const chance = (count: number) => wrong.reduce((product, _, at) => (product * (count - at)) / (tried.length - at), 1);
  return Object.entries(probe.traits)
    .filter(([, has]) => wrong.every(({ input }) => has(input)))
    .map(([name, has]) => ({ name, count: tried.filter(({ input }) => has(input)).length }))
    .filter(({ count }) => chance(count) < MOST_CHANCE)
    .sort((a, b) => a.count - b.count)
    .map(({ name }) => name);
}
