import OpenAI from "openai";
import { InputError } from "../system/errors.ts";
import { httpAgent } from "../system/http.ts";
import type { Reply, Usage } from "./attempt.ts";
import { answerOf } from "./edit.ts";
import { totalOf } from "./limits.ts";
import { type Prompt, tokensIn } from "./prompt.ts";
import { type Completion, causeOf, compatibleFetch, usageOf } from "./server.ts";

export interface ModelSettings {
  model: string;
  temperature?: number;
  /** The most tokens in one reply. By default the server decides. */
  replyTokens?: number;
  /** Further fields of each request, such as `reasoning_effort`. */
  request?: Record<string, unknown>;
  /** For one try of one call. */
  callSeconds: number;
  retries: number;
}

/** The server will not take a prompt this long. */
export class PromptTooLong extends Error {}

/** `affordable` is the most tokens of reply that the run can still pay for. */
export type Ask = (prompt: Prompt, signal: AbortSignal, affordable?: number) => Promise<Reply>;

// Compatible servers share no code for this, only these words.
const TOO_LONG =
  /context.?(length|size|window)|(prompt|input|request)( is)? too (long|large)|maximum number of tokens|too large for model/i;
const REFUSALS = ["content_filter", "content_policy_violation", "invalid_prompt"];

/** A chat model behind OPENAI_BASE_URL. The key stays in here: whatever the server sends back is cleared of it. */
export function connect(settings: ModelSettings, notify: (notice: string) => void): Ask {
  const { model, temperature, replyTokens, request, callSeconds, retries } = settings;
  const { apiKey, baseURL } = credentials();
  // A placeholder such as "none" is no secret, and may be a word of the program.
  const clear = (text: string) => (/^(.{0,7}|[a-z]{8,11})$/.test(apiKey) ? text : text.replaceAll(apiKey, "REDACTED"));
  const client = new OpenAI({
    apiKey,
    baseURL,
    timeout: Math.ceil(1000 * callSeconds),
    maxRetries: retries,
    logLevel: "off",
  });
  // The client has its own time limit, and undici's of five minutes would cut it short.
  const dispatcher = httpAgent({ headersTimeout: 0, bodyTimeout: 0 });
  // OpenAI's reasoning models take only the first name. Some other servers refuse it, and some ignore it.
  let limitName: "max_completion_tokens" | "max_tokens" = "max_completion_tokens";

  return async function ask(prompt, signal, affordable?): Promise<Reply> {
    const began = performance.now();
    const [sentName, limit] = [limitName, replyTokens ?? affordable];
    const messages = [
      { role: "system" as const, content: prompt.system },
      { role: "user" as const, content: prompt.user },
    ];
    const billed: Usage[] = [];
    const fetch = compatibleFetch(dispatcher, (notice) => notify(clear(notice)), billed);
    const finished = ({ text, fault, usage }: Omit<Reply, "seconds">): Reply => ({
      ...{ text: clear(text), fault, seconds: (performance.now() - began) / 1000 },
      usage: billed.length > 0 ? totalOf([usage, ...billed]) : usage,
    });
    try {
      const body = { model, messages, temperature, [sentName]: limit, ...request };
      const reply = replyOf(await client.withOptions({ fetch }).chat.completions.create(body, { signal }), prompt);
      if (limit && !reply.usage.estimated && reply.usage.output > limit) limitName = "max_tokens";
      return finished(reply);
    } catch (error) {
      const { status, code, message } = error as InstanceType<typeof OpenAI.APIError>;
      const tooLong = status === 413 || TOO_LONG.test(`${code} ${message}`);
      if (REFUSALS.includes(code as string))
        return finished({ text: message, fault: "refused", usage: { input: 0, output: 0 } });
      if (limit && !tooLong && sentName !== "max_tokens" && message.includes(sentName)) {
        limitName = "max_tokens";
        return ask(prompt, signal, affordable);
      }
      // The run can afford a longer reply than this server gives, so the server's own limit will do.
      if (limit && !replyTokens && (status === 400 || status === 422)) return ask(prompt, signal);
      if (tooLong) throw new PromptTooLong(clear(message));
      throw new InputError(clear(`the call to ${model} at ${client.baseURL} failed: ${causeOf(error as Error)}`));
    }
  };
}

function credentials(): { apiKey: string; baseURL?: string } {
  const [apiKey, baseURL] = [process.env.OPENAI_API_KEY?.trim(), process.env.OPENAI_BASE_URL?.trim()];
  if (!apiKey && !baseURL)
    throw new InputError("set OPENAI_API_KEY, or OPENAI_BASE_URL for a server that needs no key");
  if (baseURL && !(/^https?:\/\/[^@]+$/i.test(baseURL) && URL.canParse(baseURL)))
    throw new InputError("OPENAI_BASE_URL must be an address such as http://127.0.0.1:8080/v1, with no password in it");
  return { apiKey: apiKey || "none", baseURL };
}

function replyOf({ choices = [], usage }: Completion, prompt: Prompt): Omit<Reply, "seconds"> {
  const { message, finish_reason: finish } = choices[0];
  const content = message?.content;
  // Parts of other types hold the model's thinking.
  const written = Array.isArray(content)
    ? content.map((part) => (part.type === "text" ? part.text : "")).join("")
    : content;
  const text = [written, message?.refusal].find((each) => each && typeof each === "string") ?? "";
  const used = usageOf(usage, tokensIn(text)) ?? {
    input: tokensIn(prompt.system + prompt.user),
    output: tokensIn(text),
    estimated: true,
  };
  if (message?.refusal || finish === "content_filter") return { text, usage: used, fault: "refused" };
  if (finish === "length") return { text, usage: used, fault: "cut-off" };
  return { text, usage: used, fault: answerOf(text) ? undefined : "empty" };
}
