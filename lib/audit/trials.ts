import { agrees, gapBetween, largestOf, relativeGap, type Value } from "./compare.ts";
import type { Answer } from "./session.ts";
import { conventionsOf, generated, type ProbedSuite } from "./subjects.ts";

/** A function that fails on this many inputs, and has answered none, is not asked again. */
const MOST_FIRST_FAILURES = 30;

/** One input, and what each convention makes of it. */
export interface Trial {
  name: string;
  input: unknown;
  expected: Record<string, Value>;
  isVector: boolean;
}

export type Tried = Trial & { answer: Answer };
export type Ask = (input: unknown) => Promise<Answer>;

/** How a function's answers stand to one convention. */
export interface Agreement {
  convention: string;
  agrees: number;
  of: number;
  /** Among the answers where both are numbers. */
  largestGap: number;
  /** The mean gap, each held to 1 and a failure counting as 1. The nearest convention has the least. */
  distance: number;
}

/** The vectors with upstream's values, and generated inputs with ours, smallest first. */
export function trialsFor(suite: ProbedSuite, metric: string, count: number, seed: number): Trial[] {
  const expectedOf = (input: unknown, known: Record<string, Record<string, Value>> = {}) =>
    Object.fromEntries(
      conventionsOf(suite, metric).map((name) => [
        name,
        (known[name] && metric in known[name] ? known[name] : suite.score(input, name, [metric]))[metric],
      ]),
    );
  const vectors = suite
    .vectors()
    .filter(({ ownOnly, expected }) => !ownOnly && Object.values(expected).some((scores) => metric in scores))
    .map(({ name, input, expected }) => ({ name, input, expected: expectedOf(input, expected), isVector: true }));
  const fresh = generated(suite, count, seed).map((input, at) => ({
    name: `generated ${at + 1}`,
    input,
    expected: expectedOf(input),
    isVector: false,
  }));
  return [...vectors, ...fresh].sort((a, b) => suite.size(a.input) - suite.size(b.input));
}

export const hangs = (answer: Answer): boolean => "status" in answer && ["timeout", "memory"].includes(answer.status);

/** Asks about each in turn, and stops at a call that passes a limit, since the next would cost as much. */
export async function tryAll(ask: Ask, trials: Trial[]): Promise<Tried[]> {
  const tried: Tried[] = [];
  let answered = false;
  for (const trial of trials) {
    const answer = await ask(trial.input);
    tried.push({ ...trial, answer });
    answered ||= "value" in answer;
    if (hangs(answer) || (!answered && tried.length >= MOST_FIRST_FAILURES)) break;
  }
  return tried;
}

/** Upstream code raises where a metric is undefined, so raising there is right. */
export function isRight(answer: Answer, want: Value, tolerance: number): boolean {
  return "value" in answer ? agrees(answer.value, want, tolerance) : answer.status === "error" && want === null;
}

export function agreementWith(convention: string, tried: Tried[], tolerance: number): Agreement {
  const wrong = tried.filter(({ answer, expected }) => !isRight(answer, expected[convention], tolerance));
  const gaps = (among: Tried[], gapOf: typeof gapBetween) =>
    among.map(({ answer, expected }) => ("value" in answer ? gapOf(answer.value, expected[convention]) : 1 / 0));
  return {
    convention,
    agrees: tried.length - wrong.length,
    of: tried.length,
    largestGap: largestOf(gaps(tried, gapBetween)),
    distance: gaps(wrong, relativeGap).reduce((sum, gap) => sum + Math.min(1, gap), 0) / tried.length,
  };
}
