// Servers that are compatible with OpenAI's differ in how they report errors and tokens. This evens that out.
import { STATUS_CODES } from "node:http";
import { type Dispatcher, fetch, Headers, Response } from "undici";
import type { Usage } from "./attempt.ts";

const MOST_MESSAGE = 2000;
/** After a 429 that names no wait. The default six retries then span two minutes, and so outlast a limit by the minute. */
const RATE_LIMIT_SECONDS = [2, 4, 8, 16, 32, 60];

type ServerError = { message?: unknown; code?: unknown; type?: unknown };

export interface Completion {
  choices?: {
    message?: { content?: string | { type: string; text?: string }[] | null; refusal?: string | null };
    finish_reason?: string;
    error?: ServerError;
  }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number; total_tokens?: number };
  error?: ServerError | string;
}

/** Gemini counts a model's thinking only in the total, and bills it as output. */
export function usageOf(usage: Completion["usage"], guessedOutput = 0): Usage | undefined {
  const input = usage?.prompt_tokens;
  if (!input) return undefined;
  return { input, output: Math.max(usage.completion_tokens ?? guessedOutput, (usage.total_tokens ?? 0) - input) };
}

/**
 * A `fetch` for OpenAI's client, which hands it a completion or else an error in OpenAI's shape, with a status and
 * headers that its retries follow. The body is read in here, so that a stalled or broken one comes under the client's
 * time limit and retries too. `billed` gets the tokens of the tries that failed.
 */
export function compatibleFetch(dispatcher: Dispatcher, notify: (notice: string) => void, billed: Usage[]) {
  let limited = 0;
  const compatible: typeof fetch = async (url, init) => {
    try {
      const response = await fetch(url, { ...init, dispatcher });
      const text = await response.text();
      const body = bodyOf(text);
      const choice = body?.choices?.[0];
      const headers = new Headers(response.headers);
      headers.set("content-type", "application/json");
      if (response.ok && choice && !choice.error && !body.error && choice.finish_reason !== "error")
        return Response.json(body, { headers });
      billed.push(...[usageOf(body?.usage) ?? []].flat());
      const error = errorOf(body, text.trim(), response.ok);
      // Once it has sent a 200, OpenRouter can only put the status into the body.
      const inner = Number(error.code);
      const status = !response.ok ? response.status : inner >= 400 && inner < 600 ? inner : 502;
      if ([error.code, error.type].includes("insufficient_quota")) headers.set("x-should-retry", "false");
      else if (status === 429 && !headers.has("retry-after"))
        headers.set("retry-after", String(RATE_LIMIT_SECONDS[Math.min(limited++, RATE_LIMIT_SECONDS.length - 1)]));
      notify(`the server answered ${response.status}: ${error.message.split("\n")[0] || STATUS_CODES[status]}`);
      return Response.json({ error }, { status, headers });
    } catch (error) {
      notify(init?.signal?.aborted ? "the server did not answer in time" : causeOf(error as Error));
      throw error;
    }
  };
  return compatible as unknown as typeof globalThis.fetch;
}

/** Gemini wraps an error in an array. */
function bodyOf(text: string): Completion | undefined {
  try {
    return [JSON.parse(text)].flat()[0] ?? undefined;
  } catch {
    return undefined;
  }
}

/** Where there is no `error`, as under Mistral's `detail`, the whole body is the message. */
function errorOf(body: Completion | undefined, text: string, ok: boolean): ServerError & { message: string } {
  const found = body?.choices?.[0]?.error ?? body?.error ?? body ?? {};
  const { message, code, type } =
    typeof found === "string" ? ({ message: found } as ServerError) : (found as ServerError);
  const whole = ok ? `its reply is no chat completion: ${text}` : text;
  return { code, type, message: (typeof message === "string" ? message : whole).slice(0, MOST_MESSAGE) };
}

export function causeOf(error: Error): string {
  return (error.cause instanceof Error && causeOf(error.cause)) || error.message;
}
