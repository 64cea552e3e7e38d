import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { folderWith, refuses, testWith } from "../support.ts";
import { answer, completion, detector, detectorFile, edit, fenced, KEY, smallAnomalyTask } from "./scripted.ts";
import { search } from "./searching.ts";

const sandboxed = testWith("sandbox");
const whole = (skill) => `Skill ${skill}.\n${fenced(detector(skill))}`;
const body = (code) => fenced(detector(1).replace("const skill = 1;", code));

for (const strategy of ["loop", "population"]) {
  sandboxed(`${strategy} survives every fault, and tells the model of each failure`, async () => {
    const script = [
      answer(429, { error: { message: "slow down" } }),
      answer(500, {}),
      completion(null, { refusal: "I cannot help with that." }),
      completion(""),
      completion(whole(0.9), { finish: "length" }),
      edit("no such line", "x"),
      body("const skill = ;"),
      body("const skill = missing;"),
      body("const skill = NaN;"),
      fenced(`${detector(0)}\n\n`),
      () => {},
      completion(`The key is ${KEY}.\n${fenced(detector(1))}`, { usage: null }),
    ];
    // Should the machine stall, a call that times out is given the same step again.
    const reply = (_, at) => script[Math.min(at, script.length - 1)];
    const run = await search(reply, { strategy, parallel: 1, callSeconds: 2, limits: { iterations: 9 } });
    const failures = ["refused", "empty", "cut-off", "not-applied", "failed", "failed", "failed", "duplicate"];
    assert.equal(run.statuses, [...failures, "scored"]);
    const reasons = [
      /declined/,
      /no text/,
      /shorter/,
      /no line: no such line/,
      /program.ts:4/,
      /missing is not defined/,
    ];
    for (const [at, reason] of [...reasons, /NaN at step 0 of a case/, /tried as attempt 0/].entries()) {
      assert.not.match(run.requests[at + 2].text, reason);
      assert.match(run.requests[at + 3].text, reason);
    }
    assert.equal(run.notices.length, 3);
    assert.is(run.summary.usage.estimated, true);
    assert.is(readFileSync(join(run.folder, "best.ts"), "utf8"), detector(1));
    const files = readdirSync(run.folder, { recursive: true }).map((name) => join(run.folder, name));
    for (const file of files.filter((each) => statSync(each).isFile()))
      assert.not.match(readFileSync(file, "utf8"), KEY, file);
  });

  sandboxed(`${strategy} shortens a prompt that outgrows the context`, async () => {
    const tooLong = answer(400, { error: { code: "context_length_exceeded", message: "too much" } });
    const rambling = (at) => `Idea ${at}.\n${"More words. ".repeat(300)}`;
    const script = ({ text }, at) => (text.length > 3500 ? tooLong : rambling(at));
    const { statuses, requests } = await search(script, { strategy, parallel: 1, limits: { iterations: 30 } });
    assert.is(statuses.length, 30);
    assert.ok(requests.length > 30 && requests.length < 34, "the room is learnt once");
    assert.match(requests.at(-1).text, /no SEARCH\/REPLACE block[\s\S]*export function detect/);
    await refuses(() => search([tooLong], { strategy }), /too small for even the program alone/);
    await refuses(() => search([tooLong], { strategy, replyTokens: 8000 }), /reply of 8000; lower --reply-tokens/);
  });
}

sandboxed("the loop goes on from a worse program, keeps every attempt in view, and returns the best", async () => {
  const back = `FROM: 1\nBack.\n${edit("  const skill = 0.5;", "  const skill = 1;")}`;
  const { summary, attempts, requests } = await search([whole(0.5), whole(0.1), back, whole(0.2)]);
  assert.equal(
    attempts.map(({ parent }) => parent),
    [undefined, 0, 1, 1, 3],
  );
  assert.match(requests[2].text, /best program is attempt 1[\s\S]*current program is attempt 2/);
  assert.match(requests[3].text, /Skill 0.5[\s\S]*Skill 0.1[\s\S]*Back/);
  assert.equal(
    summary.lineage.map(({ attempt, idea }) => `${attempt} ${idea}`),
    ["0 ", "1 Skill 0.5.", "3 Back."],
  );
  const [start, first, , third] = attempts.map(({ verdict }) => verdict.score);
  assert.equal(
    summary.curve.map(({ best }) => best),
    [start, first, first, third, third],
  );
  assert.ok(summary.best.holdout > summary.start.holdout && summary.best.holdout !== summary.best.score);
});

sandboxed("replies that a long prompt keeps crowding out of the context get shorter prompts", async () => {
  const crowded = completion("Well", { finish: "length", usage: { prompt_tokens: 2000, completion_tokens: 48 } });
  const { requests } = await search(["More words. ".repeat(300), crowded, crowded, "No."]);
  const [, before, once, twice] = requests.map(({ text }) => text.length);
  assert.ok(once > before && twice < 0.6 * once);
});

sandboxed("an endless loop costs one case's time limit, while other calls go on", async () => {
  const judged = [];
  const asked = [];
  const script = async (_, at) => {
    asked.push(judged.length);
    if (at > 0) await sleep(50);
    return at === 0 ? body("const skill = 1; while (skill);") : "Nothing.";
  };
  const onJudged = ({ verdict }) => judged.push(verdict.reason);
  await search(script, { parallel: 3, timeout: 1.5, onJudged, limits: { iterations: 3 } });
  assert.equal(asked, [0, 0, 0]);
  assert.match(judged[0], /took more than the limit of 1.5 s/);
});

sandboxed("limits on tokens, cost and time stop a run before it passes them", async () => {
  const run = (limits, settings, script = () => "No.") =>
    search(script, { ...settings, limits: { iterations: 50, ...limits } });
  const tokens = await run({ tokens: 5000 });
  assert.equal([tokens.summary.stoppedBy, tokens.requests.length], ["tokens", 3]);
  const prices = { input: 0, output: 1000 };
  const cost = await run({ cost: 1.2, prices }, { parallel: 4, replyTokens: 500 });
  assert.equal([cost.summary.stoppedBy, cost.summary.cost], ["cost", 1]);
  const time = await run({ minutes: 0.005 }, {}, () => () => {});
  assert.equal([time.summary.stoppedBy, time.statuses], ["time", []]);
  await refuses(() => run({ cost: 1 }), /--max-cost needs --prices/);
});

sandboxed("the cap on cost holds for a model that thinks at length, from the first call on", async () => {
  const thinker = ({ body: { max_completion_tokens: most = Infinity } }) => {
    const usage = { prompt_tokens: 300, completion_tokens: 20, total_tokens: 300 + Math.min(most, 4000) };
    return completion("No.", { usage });
  };
  for (const [cost, calls] of [
    [0.1, 2],
    [0.03, 1],
  ]) {
    const limits = { iterations: 50, cost, prices: { input: 1, output: 10 } };
    const { summary, requests } = await search(thinker, { limits, parallel: 4 });
    assert.equal([summary.stoppedBy, requests.length], ["cost", calls]);
    assert.ok(summary.cost <= cost && summary.cost > 0.8 * cost);
  }
});

sandboxed("the data in an error's text does not reach the model, unless masking is off", async () => {
  const script = [body("const skill = 1; throw new Error('saw ' + train.slice(0, 3) + ' and ' + train[0]);"), "No."];
  const { requests } = await search(script);
  assert.match(requests[1].text, /saw -?<a>,-?<b>,-?<c> and -?<a>[\s\S]*program.ts:4/);
  assert.not.match(requests[1].text, /\d\.\d{6}/);
  assert.match((await search(script, { mask: false })).requests[1].text, /saw -?\d\.\d{6}/);
});

sandboxed("an outage keeps what was paid for, and only the same run goes on in a folder", async () => {
  const same = { folder: join(folderWith(), "run"), task: smallAnomalyTask(), limits: { iterations: 2 } };
  await refuses(() => search([answer(404, {})], { ...same, model: "misspelt" }), /404[^\n]*$/);
  await refuses(() => search((_, at) => (at === 0 ? whole(1) : answer(503, {})), same), /503.*\n.*resumes the run/);
  const { statuses, requests } = await search([whole(0.5)], same);
  assert.equal([statuses, requests.length], [["scored", "scored"], 1]);
  await refuses(() => search([], { ...same, model: "other" }), /holds a run with the model scripted/);
  await refuses(() => search([], { ...same, start: { from: detectorFile(0.3) } }), /another starting program/);
  const record = join(same.folder, "attempts/0001/attempt.json");
  writeFileSync(record, readFileSync(record, "utf8").replace('"score": 0', '"score": 9'));
  await refuses(() => search([], same), /0001.attempt.json: it was changed/);
  await refuses(() => search([], { folder: folderWith({ "best.py": "mine" }) }), /best.py would be overwritten/);
});

sandboxed("a call that never got its reply is made again, and may build on a later attempt", async () => {
  const same = { folder: join(folderWith(), "run"), task: smallAnomalyTask(), limits: { iterations: 2 } };
  await search([whole(0.2), `FROM: 0\n${whole(0.5)}`], same);
  rmSync(join(same.folder, "attempts/0001/attempt.json"));
  const { summary } = await search([edit("  const skill = 0.5;", "  const skill = 1;")], same);
  assert.equal(
    summary.lineage.map(({ attempt }) => attempt),
    [0, 2, 1],
  );
});

sandboxed("a start that fails, or whose markers do not pair, is refused before any call", async () => {
  await refuses(() => search([], { start: { from: detectorFile("NaN") } }), /start that works, but start.ts returned/);
  const from = join(folderWith({ "open.ts": "// EVOLVE-BLOCK-START\n" }), "open.ts");
  await refuses(() => search([], { start: { from } }), /open.ts: EVOLVE-BLOCK-START has no EVOLVE-BLOCK-END/);
});

test.run();
