import { test } from "uvu";
import * as assert from "uvu/assert";
import { scoreFile } from "../../../lib/kinds/jump/score-file.ts";
import { fileWith, near, podium, refuses } from "../../support.ts";

const score = (text, options = {}, name = "r.csv") => scoreFile(fileWith(name, text), { columns: {}, ...options });
const TABLE = "from,to,truth,estimate\nshut,open,1,2\nopen,shut,3,2\n";

test("a table gives the error and the estimate's derived quantities", async () => {
  near(await score(`${TABLE}open,open,-3,-2\n`), {
    metrics: { "rate-rmse": 1 },
    details: {
      stationary: [0.5, 0.5],
      "relaxation-time": 0.25,
      "first-passage": [
        [0, 0.5],
        [0.5, 0],
      ],
    },
    settings: { states: 2, numbering: "0 = open, 1 = shut" },
  });
});

test("batches give both errors, and the mean matrix is described", async () => {
  const text = "run,from,to,truth,estimate\n1,0,1,1,2\n1,1,0,1,2\n2,0,1,1,0\n2,1,0,1,0\n";
  near(await score(text, { columns: { batch: "run" } }), {
    metrics: { "rate-rmse": 1, "rate-rmse-of-mean": 0 },
    details: {
      rates: [
        [-1, 1],
        [1, -1],
      ],
    },
  });
  await refuses(() => score(text), /r.csv:4 {2}the rate from 0 to 1 is already at \S+:2/);
});

test("JSON holds the library's input", async () => {
  const rates = [
    [0, 1],
    [3, 0],
  ];
  const input = { truth: rates, estimate: rates, initial: { truth: [1, 0], estimate: [0.5, 0.5] }, times: [0] };
  const { metrics, details } = await score(JSON.stringify(input), { metrics: ["cross-entropy"] }, "r.json");
  assert.equal(metrics, { "cross-entropy": Math.LN2 });
  near(details["mean-entropy-production"], Math.log(3));
});

test("the command describes an estimate without a truth, and keeps infinite apart from undefined", async () => {
  const { path } = fileWith("ring.json", '{"estimate": [[0, 1, 0], [0, 0, 1], [1, 0, 0]]}');
  const { metrics, details } = (await podium(["score", path, "--kind", "jump", "--json"])).json();
  assert.equal([metrics, details["entropy-production"], details.oscillating], [{}, "Infinity", true]);
  assert.match(
    (await podium(["score", path, "--kind", "jump"])).stdout,
    /first-passage +0 +1 +2\n0 +0 +1 +2\n1 +2 +0 +1/,
  );
});

test("a bad file names its place", async () => {
  await refuses(
    () => score(TABLE.replace("3,2", "3,-2")),
    /r.csv:3 {2}"estimate" is -2; rates must be finite and not negative/,
  );
  await refuses(() => score(TABLE.replace("3,2", ",2")), /r.csv:3 {2}"truth" is missing/);
  await refuses(() => score(`${TABLE}open,gone,1,1\n`), /r.csv: no row gives the rate from gone to open/);
  await refuses(() => score(TABLE, { window: "5" }), /--window has no meaning/);
  await refuses(() => score(TABLE, { metrics: ["rate_rmse"] }), /did you mean "rate-rmse"/);
  await refuses(
    () => score('{"estimate": [[0, 1], [-1, 0]]}', {}, "r.json"),
    /r.json: estimate: the rate from state 1 to state 0/,
  );
  await refuses(() => score('{"estimate": [[0, "1"]]}', {}, "r.json"), /r.json: estimate\[0\]\[1\]/);
  await refuses(() => score('{"estimate": [', {}, "r.json"), /r.json/);
});

test.run();
