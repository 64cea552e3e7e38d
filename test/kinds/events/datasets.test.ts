import { execFileSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { digestArrays } from "../../../lib/data/digest.ts";
import { events } from "../../../lib/kinds/events/index.ts";
import { near, refuses, testWith } from "../../support.ts";
import { casesOf, csvOf, jsonRows, loadFile, sequencesOf } from "./support.ts";

const sequences = sequencesOf("5:0 5.5:2 5.5:1 8:0", "0:1 0.25:1 10:2");
const json = JSON.stringify(jsonRows(sequences));
const digestOf = async (...args) => digestArrays(await loadFile(...args));
const changed = (change) => JSON.stringify(jsonRows(sequences).map((row, at) => (at ? { ...row, ...change } : row)));

test("times become gaps from the first event, and the file gives the number of marks", async () => {
  const data = await loadFile("e.json", JSON.stringify(jsonRows(sequences, 7)));
  near(data.targetsGaps.data, [0, 0.5, 0, 2.5, 0, 0.25, 9.75]);
  near(data.contextMarks.data, [0, 2, 1, 0, 1, 1, 2]);
  near(data.numMarks.data, [7]);
});

test("the same values have one digest in every format", async () => {
  const expected = await digestOf("e.json", json);
  const lines = jsonRows(sequences).map((row) => `${JSON.stringify(row)}\r\n`);
  const log = "who;at;what\nb;5;view\na;0;cart\nb;5,5;buy\na;0,25;cart\nb;5,5;cart\na;10;buy\nb;8;view\n";
  const named = { marks: ["view", "cart", "buy"], columns: { sequence: "who", time: "at", mark: "what" } };
  assert.is(await digestOf("e.json.gz", gzipSync(json)), expected);
  assert.is(await digestOf("e.jsonl", `\uFEFF${lines.join("")}`), expected);
  assert.is(await digestOf("e.csv", csvOf(sequences), { marks: 3 }), expected);
  assert.is(await digestOf("e.csv", log, named), expected);
});

testWith("python")("pickles of every protocol give that digest too, with NumPy scalars or without", async () => {
  const script = `import json, pickle, sys, numpy as np
rows = json.load(sys.stdin)
for protocol in range(6):
  for real, whole in [(float, int), (np.float32, np.int64), (np.float64, np.uint8)]:
    events = [[{"time_since_start": real(t), "time_since_last_event": real(g), "type_event": whole(m)}
      for t, g, m in zip(r["time_since_start"], r["time_since_last_event"], r["type_event"])] for r in rows]
    print(pickle.dumps({"dim_process": whole(3), "train": [], "dev": events}, protocol).hex())`;
  const pickles = execFileSync(process.env.PODIUM_PYTHON, ["-c", script], { input: json, encoding: "utf8" });
  const expected = await digestOf("e.json", json);
  const digests = await Promise.all(pickles.match(/\w+/g).map((hex) => digestOf("e.pkl", Buffer.from(hex, "hex"))));
  assert.equal(digests, Array(18).fill(expected));
});

test("Python 2's byte strings in a pickle keep their bytes", async () => {
  // float32 1.0 holds the byte 0x80, which Windows-1252 would turn into a euro sign.
  const one = "cnumpy.core.multiarray\nscalar\n(cnumpy\ndtype\n(S'f4'\ntR(I3\nS'<'\ntbU\x04\x00\x00\x80\x3ftR";
  const event = (gap) => `(S'time_since_last_event'\n${gap}S'type_event'\nI0\nd`;
  const pickle = `(S'dim_process'\nI1\nS'train'\n((${event("F0\n")}${event(one)}lld.`;
  near((await loadFile("e.pkl", Buffer.from(pickle, "latin1"))).contextGaps.data, [0, 1]);
});

test("a pickle that names anything else, or is cut short, is refused", async () => {
  await refuses(() => loadFile("e.pkl", "cbuiltins\nprint\n(S'hello'\ntR."), /e\.pkl: .*asks for builtins\.print/);
  await refuses(() => loadFile("e.pkl", "(S'dim_process'\n"), /e\.pkl: not a pickle of plain data/);
  await refuses(() => loadFile("e.pkl", "(I1\nl."), /under one of the keys train, dev, test/);
});

test("the protocol chooses the gaps, the event limit and the pool's size", async () => {
  const stored = changed({ time_since_last_event: [9, 1, 2] });
  near((await loadFile("e.json", stored)).targetsGaps.data.slice(4), [0, 1, 2]);
  near((await loadFile("e.json", stored, {}, { gaps: "timestamps" })).targetsGaps.data.slice(4), [0, 0.25, 9.75]);
  const cut = await loadFile("e.json", json, {}, { limit: 3, context: 1 });
  near(cut.contextLengths.data, [3]);
  near(cut.targetsLengths.data, [3, 3]);
});

test("dates are counted in the dataset's unit", async () => {
  const csv = "sequence,time,mark\na,2024-01-31 23:00,0\na,2024-02-01 00:30,0\n";
  near((await loadFile("e.csv", csv, { marks: 1, unit: "hours" })).targetsGaps.data, [0, 1.5]);
  await refuses(() => loadFile("e.csv", csv, { marks: 1 }), /set "unit"/);
  const apart = "sequence,date,event_time,mark\na,2024-01-31,23:00,0\na,2024-02-01,00:30,0\n";
  await refuses(() => loadFile("e.csv", apart, { marks: 1, unit: "hours" }), /"event_time" may hold the time of day/);
  const columns = { time: ["date", "event_time"] };
  near((await loadFile("e.csv", apart, { marks: 1, unit: "hours", columns })).targetsGaps.data, [0, 1.5]);
});

test("JSON Lines are read under the name .json, with a line a sequence or an event", async () => {
  const lines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");
  assert.equal(await loadFile("e.json", lines(JSON.parse(json))), await loadFile("e.json", json));
  const log = lines([0, 2.5].map((time) => ({ id: "a", time, mark: 0 })));
  near((await loadFile("e.json", log, { marks: 1 })).targetsGaps.data, [0, 2.5]);
});

test("bad JSON names the sequence and the event", async () => {
  const bad = (change) => () => loadFile("e.json", changed(change));
  await refuses(bad({ time_since_start: [0, 3, 2] }), /e\.json: sequence 1, event 2: .* goes back from 3 to 2/);
  await refuses(bad({ time_since_last_event: [0, -1, 2] }), /sequence 1, event 1: .*not sorted/);
  await refuses(bad({ time_since_last_event: undefined }), /gaps: timestamps/);
  await refuses(bad({ type_event: [0, 1, 3] }), /sequence 1, event 2: "type_event" is 3; .* 0 to 2/);
  await refuses(bad({ type_event: [0, 1] }), /sequence 1 is ragged/);
  await refuses(bad({ dim_process: 4 }), /sequence 1 has dim_process 4/);
  await refuses(() => loadFile("e.json", json, { marks: 5 }), /the task declares 5/);
  await refuses(() => loadFile("e.json", "{}"), /one object a sequence/);
  await refuses(() => loadFile("e.jsonl", "{}\n{"), /e\.jsonl:2: not valid JSON/);
});

test("a bad table names the line", async () => {
  const bad = (rows, marks) => () => loadFile("e.csv", `sequence,time,mark\na,1,0\n${rows}`, { marks });
  await refuses(bad("b,0,0\na,0.5,0\n", 2), /e\.csv:4 {2}the time goes back from 1 to 0.5 in sequence "a"/);
  await refuses(bad("a,2,2\n", 2), /e\.csv:3 {2}the mark is 2/);
  await refuses(bad("a,2,bye\n", ["0", "buy"]), /e\.csv:3 {2}unknown mark "bye"; did you mean "buy"/);
  await refuses(bad("a,,1\n", 2), /e\.csv:3 {2}the time is missing/);
  await refuses(bad(",2,1\n", 2), /e\.csv:3 {2}the sequence is missing/);
  await refuses(bad("a,2\n", 2), /e\.csv:3 {2}this row has 2 cells/);
  await refuses(bad("", undefined), /set "marks"/);
});

test("sequence names that differ only in case are pointed out", async () => {
  const files = { "e.csv": "sequence,time,mark\nann,0,0\nAnn,1,0\n" };
  const { notes } = await events.load((await casesOf(files, { format: "file", path: "e.csv", marks: 1 }))[0]);
  assert.match(notes.join(), /e\.csv:3 {2}"Ann" and "ann" are read as two sequences/);
});

test("a pool too large to pad is refused before it is read", async () => {
  const rows = [{ dim_process: 1, type_event: Array(30_000).fill(0) }, ...Array(1999).fill({ type_event: [0] })];
  await refuses(() => loadFile("e.json", JSON.stringify(rows)), /over the limit of 50000000 cells/);
});

test("dev stands in only for a missing train split, and the case says so", async () => {
  const source = (name) => ({ path: `${name}.pkl`, also: [`${name}.json`] });
  const dataset = { format: "splits", train: source("train"), dev: source("dev"), test: source("test") };
  const withFiles = async (...names) =>
    (await casesOf(Object.fromEntries(names.map((name) => [`${name}.json`, json])), dataset))[0];
  const whole = await withFiles("train", "dev", "test");
  assert.equal([whole.files[0].name, whole.caveat, whole.variant], ["train.json", undefined, undefined]);
  const standIn = await withFiles("dev", "test");
  assert.equal([standIn.id, standIn.files[0].name, standIn.variant], ["mine", "dev.json", "dev"]);
  assert.match(standIn.caveat, "dev stands in");
  assert.ok((await withFiles("train", "dev")).absent);
  assert.ok((await withFiles("test")).absent);
});

test("one file gives its last sequences to the test", async () => {
  const files = { "e.csv": csvOf([...sequences, ...sequences, sequences[1]]) };
  const dataset = { format: "file", path: "e.csv", marks: 3 };
  const { data } = await events.load((await casesOf(files, { ...dataset, test: 0.4 }))[0]);
  near(data.contextLengths.data, [4, 3, 4]);
  near(data.targetsLengths.data, [3, 3]);
  await refuses(async () => events.load((await casesOf(files, { ...dataset, test: 0.95 }))[0]), /none for training/);
});

test.run();
