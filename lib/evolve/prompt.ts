import { type Attempt, bestOf, isScored } from "./attempt.ts";
import { answerOf } from "./edit.ts";
import { gainOf } from "./gain.ts";

export interface Prompt {
  system: string;
  user: string;
}

/** Code takes more tokens a character than prose, so this errs on the high side. */
const CHARACTERS_A_TOKEN = 3;
const MOST_IDEA = 200;
const MOST_REPLY_SHOWN = 12_000;

export function tokensIn(text: string): number {
  return Math.ceil(text.length / CHARACTERS_A_TOKEN);
}

/** The first line of prose in a reply, where the model is asked to state its idea. */
export function ideaOf({ reply, logged }: Attempt): string {
  const lines = answerOf(reply?.text ?? logged?.idea ?? "").split("\n", 5);
  const first = lines.find((line) => line.trim() && !line.startsWith("FROM:")) ?? "";
  return /^\s*(```|<<<<<)/.test(first)
    ? ""
    : first
        .replace(/[\p{C}\s]+/gu, " ")
        .slice(0, MOST_IDEA)
        .trim();
}

/** Each group's figure: the types by their names, and the families by number. */
function groupsOf(attempt: Attempt): Map<string, number | null> {
  if (!isScored(attempt)) return new Map();
  const { groups, families } = attempt.verdict;
  const sources = families.length > 1 ? families.map((value, at) => [`source ${at + 1}`, value] as const) : [];
  return new Map([...Object.entries(groups), ...sources]);
}

/** Gives what a template may show of an attempt, beside its parent, the start and the best of `attempts`. */
export function viewer(attempts: Attempt[]) {
  const [start, best] = attempts.some(isScored) ? [attempts[0], bestOf(attempts)].map(groupsOf) : [];
  return (attempt: Attempt) => {
    const { number, parent, source, length, verdict, reply } = attempt;
    const before = attempts.find((each) => each.number === parent);
    return {
      ...verdict,
      ...{ number, parent, source, lines: length?.lines, compared: attempts.length > 1 },
      gain: isScored(attempt) && before && isScored(before) ? gainOf(attempt.verdict, before.verdict) : undefined,
      groups: [...groupsOf(attempt)].map(([name, value]) => ({
        name,
        value,
        start: start?.get(name),
        best: best?.get(name),
      })),
      types: isScored(attempt) ? attempt.verdict.groups : undefined,
      idea: ideaOf(attempt),
      reply: answerOf(reply?.text ?? "").slice(0, MOST_REPLY_SHOWN),
    };
  };
}
