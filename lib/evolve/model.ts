import OpenAI from "openai";
import type { ChatCompletion } from "openai/resources/chat/completions";
import { Agent, fetch } from "undici";
import { InputError } from "../system/errors.ts";
import type { Reply, Usage } from "./attempt.ts";
import { answerOf } from "./edit.ts";
import { type Prompt, tokensIn } from "./prompt.ts";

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

export type Ask = (prompt: Prompt, signal: AbortSignal) => Promise<Reply>;

// Compatible servers share no code for this, only these words.
const TOO_LONG =
  /context.?(length|size|window)|(prompt|input|request)( is)? too (long|large)|maximum number of tokens/i;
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
    fetch: wholeReplies((notice) => notify(clear(notice))),
  });
  // OpenAI's reasoning models take only the first name. Some other servers refuse it, and some ignore it.
  let limitName: "max_completion_tokens" | "max_tokens" = "max_completion_tokens";

  return async function ask(prompt, signal): Promise<Reply> {
    const began = performance.now();
    const sentName = limitName;
    const messages = [
      { role: "system" as const, content: prompt.system },
      { role: "user" as const, content: prompt.user },
    ];
    const seconds = () => (performance.now() - began) / 1000;
    try {
      const body = { model, messages, temperature, [sentName]: replyTokens, ...request };
      const completion = await client.chat.completions.create(body, { signal });
      const { text, ...reply } = replyOf(completion, prompt);
      if (replyTokens && !reply.usage.estimated && reply.usage.output > replyTokens) limitName = "max_tokens";
      return { ...reply, text: clear(text), seconds: seconds() };
    } catch (error) {
      const { status, code, message } = error as InstanceType<typeof OpenAI.APIError>;
      if (status === 413 || TOO_LONG.test(`${code} ${message}`)) throw new PromptTooLong(clear(message));
      if (REFUSALS.includes(code as string))
        return { text: clear(message), fault: "refused", usage: { input: 0, output: 0 }, seconds: seconds() };
      if (!replyTokens || sentName === "max_tokens" || !message.includes(sentName))
        throw new InputError(clear(`the call to ${model} at ${client.baseURL} failed: ${causeOf(error as Error)}`));
      limitName = "max_tokens";
      return ask(prompt, signal);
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

/**
 * The client's time-out and retries cover only the wait for a reply's headers. Reading the body in here puts a stalled
 * or broken one under both. The dispatcher lifts undici's own limit of five minutes.
 */
function wholeReplies(notify: (notice: string) => void): typeof globalThis.fetch {
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const fetchWhole: typeof fetch = async (url, init) => {
    try {
      const response = await fetch(url, { ...init, dispatcher });
      const text = await response.clone().text();
      if (response.ok && !isCompletion(text))
        throw new Error(`its reply is no chat completion: ${text.split("\n")[0]}`);
      if (!response.ok) notify(`the server answered ${response.status} ${response.statusText}`);
      return response;
    } catch (error) {
      notify(init?.signal?.aborted ? "the server did not answer in time" : causeOf(error as Error));
      throw error;
    }
  };
  return fetchWhole as unknown as typeof globalThis.fetch;
}

function isCompletion(text: string): boolean {
  try {
    return Array.isArray(JSON.parse(text).choices);
  } catch {
    return false;
  }
}

function causeOf(error: Error): string {
  return (error.cause instanceof Error && causeOf(error.cause)) || error.message;
}

function replyOf({ choices, usage }: ChatCompletion, prompt: Prompt): Omit<Reply, "seconds"> {
  const { message, finish_reason: finish } = choices?.[0] ?? {};
  const text = [message?.content, message?.refusal].find((each) => each && typeof each === "string") ?? "";
  const used: Usage = usage?.prompt_tokens
    ? { input: usage.prompt_tokens, output: usage.completion_tokens ?? tokensIn(text) }
    : { input: tokensIn(prompt.system + prompt.user), output: tokensIn(text), estimated: true };
  if (message?.refusal || finish === "content_filter") return { text, usage: used, fault: "refused" };
  if (finish === "length") return { text, usage: used, fault: "cut-off" };
  return { text, usage: used, fault: answerOf(text) ? undefined : "empty" };
}
