import { setMaxListeners } from "node:events";
import { type Attempt, isJudged, type Judged, type Reply, type Usage } from "./attempt.ts";
import { type Limit, type Limits, limitPassed, outputLeft, totalOf } from "./limits.ts";
import { type Prompt, tokensIn } from "./prompt.ts";
import type { Proposer } from "./proposer.ts";
import type { Plan } from "./strategy.ts";

/** The longest wait that a timer takes. */
const MOST_MS = 2 ** 31 - 1;
/** Few replies are longer, thinking included, so a call that can afford this many tokens is sent with no limit. */
const LONG_REPLY = 65_536;
/** A call that cannot afford this many would only be cut off. */
const SHORT_REPLY = 100;

export interface Search {
  /** In order, with the start first. The search adds to it. */
  attempts: Attempt[];
  limits: Limits;
  parallel: number;
  replyTokens?: number;
  proposer: Proposer;
  plan(number: number): Plan;
  review(attempt: Attempt, reply: Reply): Promise<Partial<Attempt>>;
  savePrompt(number: number, prompt: Prompt): void;
  /** Called as soon as an attempt has its reply, and again once it has its verdict. */
  save(attempt: Attempt): void;
  onJudged(attempt: Judged): void;
}

/**
 * Makes attempts until a limit is reached, and returns which. Several wait for the model while one is scored.
 * After an error nothing new begins, but every reply that was paid for is still saved.
 */
export async function runSearch(search: Search): Promise<Limit> {
  const { attempts, limits, proposer } = search;
  const began = performance.now() - 1000 * attempts.reduce((most, { elapsed }) => Math.max(most, elapsed), 0);
  const elapsed = () => (performance.now() - began) / 1000;
  const leftMs = () => 1000 * (60 * (limits.minutes ?? Infinity) - elapsed());
  const deadline = AbortSignal.timeout(Math.ceil(Math.min(MOST_MS, Math.max(0, leftMs()))));
  // The client leaves a listener on the signal for each call, and does not heed it while waiting to retry.
  setMaxListeners(0, deadline);
  const timeUp = new Promise<undefined>((resolve) => deadline.addEventListener("abort", () => resolve(undefined)));
  const running = new Set<Promise<unknown>>();
  const reserved = new Map<Attempt, Usage>();
  const errors: unknown[] = [];
  let scoring: Promise<unknown> = Promise.resolve();

  function launch(work: Promise<void>): void {
    const settled = work.catch((error) => errors.push(error)).finally(() => running.delete(settled));
    running.add(settled);
  }

  function update(attempt: Attempt, change: Partial<Attempt>): void {
    search.save(Object.assign(attempt, change, { elapsed: elapsed() }));
  }

  function judge(attempt: Attempt, reply: Reply): Promise<void> {
    const judged = scoring.then(async () => {
      update(attempt, await search.review(attempt, reply));
      search.onJudged(attempt as Judged);
    });
    scoring = judged.catch(() => {});
    return judged;
  }

  async function attemptWith(attempt: Attempt, plan: Plan, affordable?: number): Promise<void> {
    const asking = proposer.propose(plan, (prompt) => search.savePrompt(attempt.number, prompt), deadline, affordable);
    const reply = await Promise.race([timeUp, asking]).finally(() => reserved.delete(attempt));
    if (!reply) return;
    update(attempt, { reply });
    await judge(attempt, reply);
  }

  /** Begins the next attempt, unless a limit stands in the way. Calls under way count with what they may come to. */
  function beginNext(): Limit | undefined {
    if (attempts.length > limits.iterations) return "iterations";
    if (deadline.aborted || leftMs() <= 0) return "time";
    // A kill can leave a gap, where an earlier call was still waiting.
    const gap = attempts.findIndex((each, at) => each.number !== at);
    const number = gap < 0 ? attempts.length : gap;
    const { views, ...origin } = search.plan(number);
    const { system, user } = proposer.promptFor({ ...origin, views });
    const spent = attempts.flatMap(({ reply }) => reply?.usage ?? []);
    const longest = spent.reduce((most, { output }) => Math.max(most, output), 0);
    const input = tokensIn(system + user);
    // Some servers leave a model's thinking out of the limit on its reply.
    const expected = Math.max(search.replyTokens ?? SHORT_REPLY, longest);
    const totalWith = (output: number) => totalOf([...spent, ...reserved.values(), { input, output }]);
    const passed = limitPassed(limits, totalWith(expected));
    if (passed) return passed;
    // Until a reply has shown what one costs, the first call holds all that is left. Later ones share it.
    const left = outputLeft(limits, totalWith(0));
    const share = Math.max(expected, Math.floor(left / (spent.length > 0 ? search.parallel - running.size : 1)));
    const held =
      spent.length === 0 && share < Infinity ? share : search.replyTokens ? expected : Math.min(share, LONG_REPLY);
    const attempt = { number, ...origin, elapsed: elapsed() };
    attempts.splice(number, 0, attempt);
    reserved.set(attempt, { input, output: Math.max(expected, held) });
    launch(attemptWith(attempt, { ...origin, views }, share < LONG_REPLY ? share : undefined));
    return undefined;
  }

  for (const attempt of attempts) if (attempt.reply && !isJudged(attempt)) launch(judge(attempt, attempt.reply));
  let limit: Limit | undefined;
  do {
    limit = undefined;
    while (errors.length === 0 && running.size < search.parallel && !limit) limit = beginNext();
  } while (running.size > 0 && (await Promise.race(running).then(() => true)));
  if (errors.length > 0) throw errors[0];
  return attempts.every(isJudged) ? (limit as Limit) : "time";
}
