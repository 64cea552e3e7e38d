import { test } from "uvu";
import * as assert from "uvu/assert";
import { jump } from "../../../lib/kinds/jump/index.ts";
import { toSample } from "../../../lib/kinds/jump/sample.ts";
import { near, refuses } from "../../support.ts";
import { casesOf } from "./cases.ts";

async function load(text, keys = {}) {
  const [source] = await casesOf({ format: "table", path: "p.csv", ...keys }, { "p.csv": text });
  const { data, notes } = await jump.load(source);
  return { ...toSample(data), data, notes };
}

const HEAD = "path,time,state\n";
const TWO = `${HEAD}a,0,0\na,1,1\nb,0,1\nb,1,1\n`;

test("interleaved paths start at 0, and states are numbered in sorted order", async () => {
  const { states, shown, heldOut, notes } = await load(`${HEAD}a,5,10\nb,1,2\na,7,2.0\nb,1.5,10\na,8,-1\n`);
  near(
    { states, shown, heldOut },
    { states: 3, shown: [{ times: [0, 2, 3], labels: [2, 1, 0] }], heldOut: [{ times: [0, 0.5], labels: [1, 2] }] },
  );
  assert.equal(notes, ["the states are numbered 0 = -1, 1 = 2, 2 = 10"]);
});

test("a spreadsheet's spelling, other column names and dates give the same values", async () => {
  const { data } = await load(TWO);
  assert.equal(
    (await load("\uFEFFMy data\r\nState;Time;Path\r\n0;0,0;a\r\n1;1,0;a\r\n\r\n1;0;b\r\n1;1;b\r\n")).data,
    data,
  );
  const dated = TWO.replace(HEAD, "cell,seen,mode\n").replace(/,(\d),/g, ",2024-05-01 10:00:0$1,");
  const own = await load(dated, { columns: { path: "cell", time: "seen", state: "mode" } });
  assert.equal([own.data, own.notes], [data, ["the times are dates, so rates are per second"]]);
});

test("one recording is cut into windows, and the held-out ones are spread evenly", async () => {
  const text = `time,state\n${Array.from({ length: 21 }, (_, at) => `${at},${at >> 1}\n`).join("")}`;
  const { shown, heldOut } = await load(text, { window: 2 });
  assert.equal(
    heldOut.map(({ labels }) => labels[0]),
    [5, 10],
  );
  assert.equal(
    shown.map(({ labels }) => labels[0]),
    [0, 1, 2, 3, 4, 6, 7, 8, 9],
  );
});

test("the program gets nothing of the held-out paths or the truth", async () => {
  const seen = async (text, keys) => {
    const calls = [];
    await jump.predict((await load(text, keys)).data, {}, async (...given) => {
      calls.push(given);
      return Object.values(jump.trivial((await load(TWO)).data, {}).constant);
    });
    return calls;
  };
  assert.equal(
    await seen(`${TWO}b,2,0\nb,9,1\n`, {
      rates: [
        [0, 1],
        [2, 0],
      ],
    }),
    await seen(TWO),
  );
});

test("Hellinger distance is to the held-out paths, and the rate error needs a truth", async () => {
  const score = async (keys) => {
    const { data } = await load(TWO, keys);
    return jump.score(data, jump.trivial(data, {})["no jumps"], {}, ["hellinger-paths", "rate-rmse"]);
  };
  const { metrics, notes } = await score();
  near(metrics, { "hellinger-paths": Math.sqrt(1 - Math.SQRT1_2), "rate-rmse": null });
  assert.match(notes[0], "undefined without the true process: rate-rmse");
  near(
    (
      await score({
        rates: [
          [0, 2],
          [2, 0],
        ],
      })
    ).metrics,
    { "rate-rmse": 2 },
  );
});

test("a bad file names its place", async () => {
  const rows = (count, row) => HEAD + Array.from({ length: count }, (_, at) => `${row(at)}\n`).join("");
  const cases = [
    [`${TWO}a,0.5,0\n`, {}, /p.csv:6 {2}time 0.5 is not after 1 at \S+p.csv:3; times must increase along path "a"/],
    [`${TWO}b,1,0\n`, {}, /p.csv:6 {2}time 1 is not after 1/],
    [`${TWO}b,2,2\n`, { states: 2 }, /p.csv:6 {2}the state is "2", not one of 0, 1/],
    [`${TWO}b,2,NA\n`, {}, /p.csv:6 {2}the state is missing/],
    [`${TWO}b,,1\n`, {}, /p.csv:6 {2}the time is missing/],
    [`${TWO},2,1\n`, {}, /p.csv:6 {2}the path is missing/],
    [`${TWO}b,2\n`, {}, /p.csv:6 {2}this row has 2 cells/],
    [`${HEAD}a,0,open\na,1,Open\n`, {}, /p.csv:3 {2}the states "open" and "Open" look like one/],
    [HEAD, {}, /p.csv: no rows/],
    [`${HEAD}a,0,0\na,1,1\n`, {}, /one path.*"window"/],
    [`${HEAD}a,0,x\nb,0,x\n`, {}, /every snapshot has the state "x"/],
    [TWO, { states: ["a", "a"] }, /lists the state "a" twice/],
    [TWO, { initial: [1, 1] }, /"initial": the probabilities sum to 2/],
    [rows(300, (at) => `a,${at},${at / 7}`), {}, /p.csv:202 {2}more than 200 states; cluster/],
    [rows(12_000, (at) => `${Math.max(at, 6000)},${at},${at % 2}`), {}, /6000 paths padded to 6001 snapshots/],
  ];
  for (const [text, keys, message] of cases) await refuses(() => load(text, keys), message);
});

test.run();
