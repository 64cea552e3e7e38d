import { test } from "uvu";
import * as assert from "uvu/assert";
import { events } from "../../../lib/kinds/events/index.ts";
import { fileWith, near, refuses, vectors } from "../../support.ts";

const CSV = "sequence,true_dt,true_mark,predicted_dt,predicted_mark\na,1,0,0.5,0\na,1,1,2,0\na,2,0,1,2\n";
const score = (text, options = {}, name = "out.csv") =>
  events.scoreFile(fileWith(name, text), { columns: {}, marks: 3, ...options });

test("scores a row an event", async () => {
  const { metrics, settings } = await score(CSV);
  near(metrics, { otd: 5.114286, "rmse-e": 0.816497, "rmse-dt": 0.866025, "smape-dt": 66.666667 }, 1e-6);
  assert.equal(settings, { convention: "long-horizon", marks: 3, sequences: 1, horizon: 3 });
  assert.equal((await score(CSV.replace("true_dt", "y"), { columns: { "true-dt": "y" } })).metrics, metrics);
});

test("scores the library's argument as JSON", async () => {
  const vector = vectors("events.jsonl")[0];
  near((await score(JSON.stringify(vector), { marks: undefined }, "out.json")).metrics, vector.expected, 1e-5);
  await refuses(() => score(JSON.stringify({ ...vector, true: {} }), {}, "out.json"), /out\.json: truth\.dt must/);
});

test("sequences differ in length only under next-event", async () => {
  const ragged = `${CSV}b,1,1,1,1\n`;
  near((await score(ragged, { convention: "next-event" })).metrics, { accuracy: 0.5, rmse: 0.75 });
  await refuses(() => score(ragged), /out\.csv:5 {2}sequence "b" has 1 events and the first has 3/);
});

test("bad input names the line or the option", async () => {
  await refuses(() => score(CSV.replace(",2,0\n", ",-2,0\n")), /out\.csv:3 {2}"predicted_dt" is -2/);
  await refuses(() => score(CSV, { marks: 2 }), /out\.csv:4 {2}"predicted_mark" is 2/);
  await refuses(() => score(CSV, { marks: undefined }), /--marks/);
  await refuses(() => score(CSV, { window: "3" }), /--window has no meaning/);
  await refuses(() => score(CSV.replace("true_dt", "y")), /--column true-dt=NAME/);
});

test.run();
