import { InputError } from "../system/errors.ts";
import type { Reply } from "./attempt.ts";
import { type Ask, PromptTooLong } from "./model.ts";
import { type Prompt, tokensIn } from "./prompt.ts";
import type { Plan, Strategy } from "./strategy.ts";
import type { Render } from "./template.ts";

/** What is left of the room after a prompt proves too long. */
const SHRINK = 0.6;

const sizeOf = ({ system, user }: Prompt) => tokensIn(system + user);

export interface Proposer {
  /** The fullest prompt of the plan that fits in the context, or else its leanest. */
  promptFor(plan: Plan): Prompt;
  /** Asks, with shorter prompts while the server finds them too long. `sending` hears of each. */
  propose(plan: Plan, sending: (prompt: Prompt) => void, signal: AbortSignal, affordable?: number): Promise<Reply>;
}

export function proposer(
  ask: Ask,
  strategy: Strategy,
  problem: object,
  render: Render,
  settings: { promptTokens: number; replyTokens?: number },
): Proposer {
  const system = render("system", { ...problem, problem: render("problem", problem) });
  let room = settings.promptTokens;
  let crowdedInARow = 0;

  function promptFor({ views }: Plan): Prompt {
    const prompt = { system, user: "" };
    for (const view of views) {
      prompt.user = render(strategy.id, { ...problem, ...view });
      if (sizeOf(prompt) <= room) break;
    }
    return prompt;
  }

  const propose: Proposer["propose"] = async (plan, sending, signal, affordable) => {
    const prompt = promptFor(plan);
    const shrink = () => {
      room = Math.min(room, SHRINK * sizeOf(prompt));
    };
    sending(prompt);
    try {
      const reply = await ask(prompt, signal, affordable);
      const { input, output, estimated } = reply.usage;
      // Replies that are cut off short of their limit: the prompt leaves them no room in the context.
      const crowded = reply.fault === "cut-off" && !estimated && output < (settings.replyTokens ?? input / 4);
      crowdedInARow = crowded ? crowdedInARow + 1 : 0;
      if (crowdedInARow > 1) shrink();
      return reply;
    } catch (error) {
      if (!(error instanceof PromptTooLong)) throw error;
      shrink();
      if (sizeOf(promptFor(plan)) < sizeOf(prompt)) return propose(plan, sending, signal, affordable);
      const cause = settings.replyTokens
        ? `the shortest prompt (about ${sizeOf(prompt)} tokens) and a reply of ${settings.replyTokens}; lower --reply-tokens`
        : "even the program alone";
      throw new InputError(`the model's context is too small for ${cause}: ${error.message}`);
    }
  };

  return { promptFor, propose };
}
