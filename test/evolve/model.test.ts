import { test } from "uvu";
import * as assert from "uvu/assert";
import { connect, PromptTooLong } from "../../lib/evolve/model.ts";
import { compatibleFetch } from "../../lib/evolve/server.ts";
import { httpAgent } from "../../lib/system/http.ts";
import { refuses, withServer } from "../support.ts";
import { answer, completion, KEY, withModel } from "./scripted.ts";

function asking(script, settings = {}, times = 1) {
  return withModel(script, async (requests) => {
    const notices = [];
    const ask = connect({ model: "m", callSeconds: 60, retries: 2, ...settings }, (notice) => notices.push(notice));
    const once = () => ask({ system: "rules", user: "task" }, new AbortController().signal);
    for (let at = 1; at < times; at++) await once();
    return { reply: await once(), requests, notices };
  });
}

test("by default a request holds only what every server takes", async () => {
  const { reply, requests } = await asking(["yes"]);
  assert.equal(Object.keys(requests[0].body), ["model", "messages"]);
  assert.is(requests[0].headers.authorization, `Bearer ${KEY}`);
  assert.equal([reply.text, reply.fault, reply.usage], ["yes", undefined, { input: 1000, output: 500 }]);
  const set = await asking(["yes"], { temperature: 0, request: { reasoning_effort: "low" } });
  assert.equal([set.requests[0].body.temperature, set.requests[0].body.reasoning_effort], [0, "low"]);
});

test("a body that stalls or breaks off, and a page in place of a completion, are tried again", async () => {
  const begun = (response) => response.writeHead(200, { "content-type": "application/json" }).write('{"choi');
  const broken = (response) => response.writeHead(200).write("{", () => response.destroy());
  const page = (response) => response.end("<html>");
  for (const [fault, callSeconds, notice] of [
    [begun, 1, /did not answer in time/],
    [broken, 60, /closed/],
    [page, 60, /no chat completion: <html>/],
  ]) {
    const { reply, notices } = await asking((_, at) => (at === 0 ? fault : "yes"), { callSeconds });
    assert.is(reply.text, "yes");
    assert.match(notices[0], notice);
  }
});

test("the limit on a reply takes its older name where the newer is refused or ignored", async () => {
  const names = ({ requests }) => requests.map(({ body }) => Object.keys(body).at(-1));
  const refused = answer(400, { error: { message: "Unrecognized request argument: max_completion_tokens" } });
  const both = ["max_completion_tokens", "max_tokens"];
  assert.equal(names(await asking([refused, "yes"], { replyTokens: 600 })), both);
  assert.equal(names(await asking(["long", "yes"], { replyTokens: 400 }, 2)), both);
  assert.equal(names(await asking(["yes", "yes"], { replyTokens: 600 }, 2)), [both[0], both[0]]);
});

test("each server's way of saying that a prompt is too long is understood", async () => {
  for (const step of [
    answer(400, { error: { code: "context_length_exceeded", message: "Please reduce the length" } }),
    answer(400, { error: { code: 400, message: "request (2100 tokens) exceeds the available context size" } }),
    answer(413, {}),
  ])
    assert.instance(await asking([step]).catch((error) => error), PromptTooLong);
});

test("a content filter is a refusal, in a reply or in an error", async () => {
  for (const step of [completion("", { finish: "content_filter" }), answer(400, { error: { code: "content_filter" } })])
    assert.is((await asking([step])).reply.fault, "refused");
});

test("a wrong key ends the run at once, and is not repeated in the message", async () => {
  const wrong = answer(401, { error: { message: `Incorrect API key provided: ${KEY}` } });
  await refuses(() => asking([wrong, "yes"]), /failed: 401 Incorrect API key provided: REDACTED$/);
  await refuses(() => asking(() => answer(503, { error: { message: "down" } })), /failed: 503 down/);
});

test("thinking that only the total counts is output, and so are the tokens of a try that failed", async () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 50, total_tokens: 9000 };
  assert.equal((await asking([completion("yes", { usage })])).reply.usage, { input: 1000, output: 8000 });
  const { reply } = await asking([completion("half", { finish: "error", usage }), "yes"]);
  assert.equal([reply.text, reply.usage.input, reply.usage.output], ["yes", 2000, 8500]);
});

test("an error in an array or under detail gives its reason, and starts both fallbacks", async () => {
  const gemini = (message) => answer(400, [{ error: { code: 400, message, status: "INVALID_ARGUMENT" } }]);
  await refuses(() => asking([gemini("API key not valid")]), /400 API key not valid/);
  const long = gemini("The input token count (9) exceeds the maximum number of tokens allowed (8).");
  assert.instance(await asking([long]).catch((error) => error), PromptTooLong);
  const mistral = answer(422, { detail: [{ type: "extra_forbidden", loc: ["body", "max_completion_tokens"] }] });
  assert.is((await asking([mistral, "yes"], { replyTokens: 600 })).requests[1].body.max_tokens, 600);
  await refuses(() => asking([answer(401, { detail: "Unauthorized" })]), /401 .*Unauthorized/);
});

test("an error inside a 200 is tried again, unless its code says that it will last", async () => {
  const late = (code) => (response) =>
    response
      .writeHead(200, { "retry-after-ms": "1" })
      .end(`\n \n${JSON.stringify({ error: { code, message: "late" } })}`);
  for (const step of [completion("", { finish: "error" }), answer(200, { choices: [] }), late(502)])
    assert.is((await asking([step, "yes"])).reply.text, "yes");
  await refuses(() => asking([late(402), "yes"]), /402 late/);
});

test("a reply in parts is read without its thinking", async () => {
  const parts = [{ type: "thinking", thinking: [] }, ...["y", "es"].map((text) => ({ type: "text", text }))];
  assert.is((await asking([completion(parts)])).reply.text, "yes");
});

test("six waits outlast a limit by the minute, and a spent quota is not waited for", async () => {
  const waits = await withServer(
    (_, response) => response.writeHead(429).end(),
    async (address) => {
      const [fetch, seconds] = [compatibleFetch(httpAgent(), () => {}, []), []];
      for (let at = 0; at < 6; at++) seconds.push(Number((await fetch(address)).headers.get("retry-after")));
      return seconds;
    },
  );
  assert.ok(waits.reduce((a, b) => a + b) > 60);
  const spent = answer(429, { error: { code: "insufficient_quota", message: "You exceeded your quota" } });
  await refuses(() => asking([spent, "yes"]), /429 You exceeded/);
});

test("a call goes through the proxy, unless NO_PROXY names the server", async () => {
  await withServer(
    (_, response) => completion("by proxy")(response),
    async (address) => {
      Object.assign(process.env, { http_proxy: address, no_proxy: "", NO_PROXY: "" });
      assert.is((await asking(["direct"])).reply.text, "by proxy");
      process.env.no_proxy = "127.0.0.1";
      assert.is((await asking(["direct"])).reply.text, "direct");
    },
  );
});

test("without a key or an address nothing is called", async () => {
  Object.assign(process.env, { OPENAI_API_KEY: "", OPENAI_BASE_URL: "" });
  await refuses(() => connect({ model: "m" }, () => {}), /set OPENAI_API_KEY/);
  process.env.OPENAI_BASE_URL = "http://me:secret@127.0.0.1/v1";
  await refuses(() => connect({ model: "m" }, () => {}), /^(?!.*secret).*no password/);
});

test.run();
